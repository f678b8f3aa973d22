package io.linkshard.system.visit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.common.code.ShortCode;
import io.linkshard.common.internal.Grant;
import io.linkshard.common.internal.InternalApi;
import io.linkshard.common.internal.Resolve;
import io.linkshard.system.Http;
import io.linkshard.system.Metrics;
import io.linkshard.system.Response;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GuardedLinkIT extends OnSharedStack {
    private final Http person = visitor.header("User-Agent", IPHONE);

    @Test
    void machinesLeaveAOneTimeLinkForThePerson() {
        String code = api.shorten(url, "maxClicks", 1);
        String path = "/" + code;

        for (Response early : List.of(
                visitor.header("User-Agent", "WhatsApp/2.23.20.0").get(path),
                visitor.header("User-Agent", "Slackbot-LinkExpanding 1.0 (+https://api.slack.com/robots)")
                        .get(path),
                person.head(path),
                person.header("Sec-Purpose", "prefetch;prerender").get(path),
                person.get(path + "+"))) {
            assertThat(early.expect(200).text() + early.raw().headers()).doesNotContain("example.com");
        }
        assertThat(cached(code)).contains("\"limited\":true").doesNotContain("example.com");

        assertThat(person.header("Referer", "https://once.example/")
                        .get(path)
                        .expect(302)
                        .location())
                .isEqualTo(url);
        assertThat(clicksUpTo(code, "https://once.example/")).hasSize(1);
        person.get(path).expect(410);
        assertThat(api.link(code).path("status").asString()).isEqualToIgnoringCase("used_up");
    }

    @Test
    void aPersonTakenForABotGoesOnWithTheButton() {
        String path = "/" + api.shorten(url, "maxClicks", 1, "redirectStatus", 307);
        Http odd = visitor.header("User-Agent", "Lynx/2.9.0");

        assertThat(odd.get(path).expect(200).text()).contains("<form method=\"post\"><button");
        assertThat(odd.postForm(path, Map.of()).expect(303).location()).isEqualTo(url);
        odd.postForm(path, Map.of()).expect(410);
    }

    @Test
    void withConfirmEveryoneMustPressTheButton() {
        for (String code :
                List.of(api.shorten(url, "confirm", true), api.shorten(url, "confirm", true, "maxClicks", 1))) {
            assertThat(person.get("/" + code).expect(200).text()).doesNotContain("example.com");
            assertThat(person.postForm("/" + code, Map.of()).expect(303).location())
                    .isEqualTo(url);
        }
    }

    @Test
    void aUsedUpLinkFallsBackStaysOffMySqlAndCanBeGivenMore() {
        String code = api.shorten(url, "maxClicks", 1, "fallbackUrl", url + "/too-late");
        assertThat(person.get("/" + code).location()).isEqualTo(url);
        assertThat(person.get("/" + code).location()).isEqualTo(url + "/too-late");

        double asked = Metrics.of(stack.create()).value("link_grants_total");
        for (int i = 0; i < 50; i++) {
            assertThat(person.get("/" + code).location()).isEqualTo(url + "/too-late");
        }
        assertThat(Metrics.of(stack.create()).value("link_grants_total")).isEqualTo(asked);
        await().atMost(TIMEOUT).until(() -> cached(code).contains("USED_UP"));

        edit(code, "maxClicks", 2);
        await().atMost(TIMEOUT).until(() -> person.get("/" + code).location().equals(url));
        assertThat(person.get("/" + code).location()).isEqualTo(url + "/too-late");
    }

    @Test
    void aReleasedNodeIsRefusedALinkThatItWouldAnswerWrongly() {
        String code = api.shorten(url, "maxClicks", 1, "clickIdParameter", "click");
        Http internal =
                api.key(null).header(InternalApi.SECRET_HEADER, stack.wiring().internalSecret());
        String visit = UUID.randomUUID().toString().replace("-", "");

        assertThat(internal.post(InternalApi.RESOLVE, new Resolve.Request(List.of(new Resolve.Name(0, code))))
                        .expect(200)
                        .json()
                        .at("/answers/0/unknown")
                        .asBoolean())
                .isTrue();
        internal.post(InternalApi.GRANT, new Grant.Request(0, code, visit, "0".repeat(16), null))
                .expect(503);

        assertThat(visitor.header("User-Agent", IPHONE)
                        .get("/" + code)
                        .expect(302)
                        .location())
                .startsWith(url + "?click=");
    }

    @Test
    void aGrantThatIsAskedForAgainSpendsNothingMore() {
        String code = api.shorten(url, "maxClicks", 2);
        List<String> visits = Stream.generate(() -> UUID.randomUUID().toString().replace("-", ""))
                .limit(3)
                .toList();
        Http internal =
                api.key(null).header(InternalApi.SECRET_HEADER, stack.wiring().internalSecret());

        assertThat(Stream.of(0, 0, 1, 1, 0, 2)
                        .map(visit -> internal.post(
                                        InternalApi.GRANT,
                                        new Grant.Request(0, code, visits.get(visit), "0".repeat(16), null))
                                .expect(200)
                                .json()
                                .path("verdict")
                                .asString()))
                .containsExactly("GRANTED", "GRANTED", "GRANTED", "GRANTED", "GRANTED", "REFUSED");
    }

    @Test
    void aBatchOfGrantsSpendsNoMoreThanEachLinkHasEvenIfItComesAgain() {
        String twice = api.shorten(url, "maxClicks", 2);
        String once = api.shorten(url, "maxClicks", 1);
        Grant.BatchRequest batch = new Grant.BatchRequest(Stream.of(twice, once, "no-such-link", twice, once, twice)
                .map(code ->
                        new Grant.Request(0, code, UUID.randomUUID().toString().replace("-", ""), "0".repeat(16), null))
                .toList());
        Http internal =
                api.key(null).header(InternalApi.SECRET_HEADER, stack.wiring().internalSecret());

        for (int round = 0; round < 2; round++) {
            assertThat(internal.post(InternalApi.GRANT_BATCH, batch)
                            .expect(200)
                            .json()
                            .findValuesAsString("verdict"))
                    .containsExactly("GRANTED", "GRANTED", "REFUSED", "GRANTED", "REFUSED", "REFUSED");
        }
    }

    @Test
    void aBatchOfGrantsWhoseAnswerWouldBeLargeIsRefusedBeforeItSpends() {
        String longUrl = url + "/" + "a".repeat(7000);
        String code = api.shorten(
                url,
                "maxClicks",
                1,
                "variants",
                Stream.of(1, 2, 3)
                        .map(n -> Map.of("url", longUrl + n, "weight", 1))
                        .toList());
        Grant.Request visit = new Grant.Request(0, code, "1".repeat(32), "0".repeat(16), null);

        api.key(null)
                .header(InternalApi.SECRET_HEADER, stack.wiring().internalSecret())
                .post(InternalApi.GRANT_BATCH, new Grant.BatchRequest(Collections.nCopies(Grant.MAX_BATCH, visit)))
                .expect(413);

        assertThat(visitor.header("User-Agent", IPHONE)
                        .get("/" + code)
                        .expect(302)
                        .location())
                .startsWith(longUrl);
    }

    @Test
    void onlyTheRightPasswordOpensALinkAndAWrongOneUsesNoClick() {
        String code = api.shorten(url, "password", "芝麻 & open+", "maxClicks", 1, "redirectStatus", 307);
        String path = "/" + code;

        assertThat(person.get(path).expect(200).text())
                .contains("name=\"password\"")
                .doesNotContain("example.com", "<script");
        assertThat(person.get(path + "+").expect(200).text()).doesNotContain("example.com");
        person.postForm(path, Map.of()).expect(200);
        assertThat(person.postForm(path, Map.of("password", "guess"))
                        .expect(403)
                        .text())
                .contains("That is not the password");
        person.postForm(path, Map.of("password", "x".repeat(500))).expect(403);
        assertThat(cached(code)).contains("\"password\":true").doesNotContain("example.com", "bcrypt");

        Response opened =
                person.postForm(path, Map.of("password", "芝麻 & open+")).expect(303);
        assertThat(opened.location()).isEqualTo(url);
        assertThat(opened.header("Cache-Control")).isEqualTo("no-store");
        person.postForm(path, Map.of("password", "芝麻 & open+")).expect(410);
    }

    @Test
    void guessesAreLimitedForEachLinkAndAddress() {
        String path = "/" + api.shorten(url, "password", "right");
        Http guesser = person.header("X-Forwarded-For", "2001:db8::1");

        guesser.postForm(path, Map.of("password", "right")).expect(303);
        for (int i = 0; i < 10; i++) {
            guesser.postForm(path, Map.of("password", "guess" + i)).expect(403);
        }
        Response stopped = guesser.header("X-Forwarded-For", "2001:db8::2")
                .header("User-Agent", "curl/8")
                .postForm(path, Map.of("password", "right"));

        assertThat(Integer.parseInt(stopped.expect(429).header("Retry-After"))).isBetween(1, 900);
        person.postForm(path, Map.of("password", "right")).expect(303);
        guesser.postForm("/" + api.shorten(url, "password", "right"), Map.of("password", "right"))
                .expect(303);
    }

    /** What Redis holds for the code, once it holds anything. */
    private String cached(String code) {
        String key = stack.keyPrefix() + ":{" + new ShortCode(code).shard() + "}:0:" + code;
        return await().atMost(TIMEOUT).until(() -> stack.redis().get(key), Objects::nonNull);
    }
}
