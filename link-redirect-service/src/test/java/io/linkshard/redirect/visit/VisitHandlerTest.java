package io.linkshard.redirect.visit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.linkshard.common.Json;
import io.linkshard.common.code.LinkKey;
import io.linkshard.common.entry.Directory;
import io.linkshard.common.entry.LinkEntry;
import io.linkshard.redirect.click.Click;
import io.linkshard.redirect.lookup.DirectoryIndex;
import io.linkshard.redirect.lookup.TestCaches;
import io.linkshard.redirect.page.TestPages;
import io.linkshard.redirect.visitor.TestVisitors;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import java.net.InetAddress;
import java.net.URL;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The answer to each kind of request and link that needs no grant, with no server behind it. */
class VisitHandlerTest {
    private static final String URL = "https://example.com/page";
    private static final String IPHONE =
            "User-Agent: Mozilla/5.0 (iPhone; CPU iPhone OS 17_4 like Mac OS X) Mobile/15E148";
    private static final String ANDROID_TABLET =
            "User-Agent: Mozilla/5.0 (Linux; Android 13; SM-X700) Chrome/120.0.0.0";
    private static final String VARIANTS = """
            "variants":[{"url":"https://a.example/","weight":70},{"url":"https://b.example/","weight":30}]""";

    private final long now = System.currentTimeMillis();
    private final Map<LinkKey, LinkEntry> links = new HashMap<>();
    private final List<Click> clicks = new ArrayList<>();
    private final DirectoryIndex index = new DirectoryIndex(new Directory(
            1,
            List.of(
                    new Directory.Domain(1, "go.example", "https://root.example/", "https://missing.example/"),
                    new Directory.Domain(2, "old.example", "https://bad.example/", "https://www.bad.example/")),
            Set.of(),
            Set.of("bad.example"),
            "00"));
    private final VisitHandler handler = new VisitHandler(
            () -> index,
            () -> true,
            new LinkVisit.Services(
                    TestCaches.of(links),
                    null,
                    null,
                    clicks::add,
                    TestVisitors.reader(),
                    TestVisitors.countries(),
                    new PageAnswers(TestPages.builtIn()),
                    new RedirectSettings(Duration.ofMinutes(5))));

    @Test
    void aLinkMayChooseItsStatusAndAPermanentOneIsRememberedBriefly() {
        Answer permanent = get(link("\"status\":301"));
        Answer expiring = get(link("\"status\":308,\"expiresAt\":" + (now + 199_000)));
        Answer posted = ask(HttpMethod.POST, link("\"status\":307"));

        assertThat(List.of(permanent, expiring, posted))
                .extracting(Answer::status)
                .containsExactly(301, 308, 307);
        assertThat(header(permanent, "Cache-Control")).isEqualTo("private, max-age=300");
        assertThat(header(expiring, "Cache-Control")).matches("private, max-age=1\\d\\d");
        assertThat(header(posted, "Cache-Control")).isEqualTo("no-store");
    }

    @Test
    void aProxyCanAskWhichHostsAreOurs() {
        assertThat(get("/.well-known/short-domain?domain=GO.example").status()).isEqualTo(200);
        assertThat(List.of("?domain=www.go.example", "?domain=go", "?domain=", ""))
                .allMatch(query -> get("/.well-known/short-domain" + query).status() == 404);
    }

    @Test
    void eachClicksOwnIdIsHandedToTheDestinationAndNeverCached() {
        String path =
                link(URL + "?cid=old&a=1#top", "\"clickIdParameter\":\"cid\",\"forwardQuery\":true,\"status\":301");

        List<Answer> answers = List.of(get(path + "?c%69d=forged&b=2"), get(path));

        assertThat(clicks).map(Click::id).doesNotContainNull().doesNotHaveDuplicates();
        assertThat(answers)
                .map(Answer::location)
                .containsExactly(
                        URL + "?a=1&b=2&cid=" + clicks.get(0).id() + "#top",
                        URL + "?a=1&cid=" + clicks.get(1).id() + "#top");
        assertThat(header(answers.get(0), "Cache-Control")).isEqualTo("no-store");
        assertThat(ask(HttpMethod.HEAD, link("\"clickIdParameter\":\"cid\"")).location())
                .isEqualTo(URL);
    }

    @Test
    void theVisitorsQueryIsForwardedOnRequest() {
        String path = link(URL + "?src=sms#top", "\"forwardQuery\":true");

        assertThat(get(path + "?src=mine&q=a%20b+c&flag").location()).isEqualTo(URL + "?src=sms&q=a%20b+c&flag#top");
    }

    @Test
    void thePreviewShowsTheDestinationAsTextAndIsNoClick() {
        Answer preview = get(link(URL + "?a=1&b='{{host}}'", "\"version\":1") + "+");

        assertThat(preview.status()).isEqualTo(200);
        assertThat(text(preview)).contains("<strong>example.com</strong>", URL + "?a=1&amp;b=&#39;{{host}}&#39;");
        assertThat(clicks).isEmpty();
    }

    @Test
    void thePreviewNamesWhereThisVisitorIsSent() {
        String path = link(VARIANTS + ",\"rules\":[" + rule("ios", "\"os\":[\"ios\"]") + "]");

        for (String agent : List.of(IPHONE, ANDROID_TABLET)) {
            assertThat(text(get(path + "+", agent)))
                    .contains(get(path, agent).location(), "Some visitors are sent to another address")
                    .doesNotContain(URL + "<");
        }
    }

    @Test
    void datesBeginAndEndALink() {
        String later = link("\"startsAt\":" + (now + 3_600_000));

        assertThat(get(later).status()).isEqualTo(404);
        assertThat(get(later + "+").status()).isEqualTo(404);
        assertThat(get(link("\"startsAt\":" + now)).status()).isEqualTo(302);
        assertThat(get(link("\"expiresAt\":" + now)).status()).isEqualTo(410);
        assertThat(get(link("\"expiresAt\":" + now + ",\"fallbackUrl\":\"https://over.example/\"")))
                .extracting(Answer::status, Answer::location)
                .containsExactly(302, "https://over.example/");
        assertThat(get(link("\"expiresAt\":1,\"forgetAt\":" + now)).status()).isEqualTo(404);
    }

    @Test
    void aDomainsRootAndNotFoundUrlsRedirectUnlessBlocked() {
        assertThat(get("/", "Host: go.example").location()).isEqualTo("https://root.example/");
        assertThat(get("/unknown", "Host: go.example").location()).isEqualTo("https://missing.example/");
        assertThat(get("/", "Host: old.example").status()).isEqualTo(404);
        assertThat(get("/unknown", "Host: old.example").status()).isEqualTo(404);
    }

    @Test
    void theFirstRuleThatAVisitMeetsWins() {
        String path = link("\"rules\":["
                + String.join(
                        ",",
                        rule("future", "\"from\":\"" + Instant.ofEpochMilli(now + 3_600_000) + "\""),
                        rule("past", "\"until\":\"" + Instant.ofEpochMilli(now - 1000) + "\""),
                        rule("french-iphone", "\"os\":[\"ios\"],\"language\":[\"fr\"]"),
                        rule("tablet", "\"device\":[\"tablet\"]"),
                        rule("french", "\"language\":[\"fr\"]"),
                        rule("swiss", "\"country\":[\"CH\"]"),
                        rule("poster", "\"query\":{\"from\":\"the poster\",\"id\":\"*\"}"))
                + "]");
        String french = "Accept-Language: de;q=0.3, fr-CA";

        assertThat(get(path, french, IPHONE).location()).isEqualTo(URL + "/french-iphone");
        assertThat(get(path, french, ANDROID_TABLET).location()).isEqualTo(URL + "/tablet");
        assertThat(get(path, french).location()).isEqualTo(URL + "/french");
        assertThat(get(path, "X-Country: ch").location()).isEqualTo(URL + "/swiss");
        assertThat(get(path + "?id=7&from=the+poster").location()).isEqualTo(URL + "/poster");
        assertThat(get(path + "?from=the+poster").location()).isEqualTo(URL);
        Answer other = get(path, "Accept-Language: de, fr;q=0.3", IPHONE);
        assertThat(other.location()).isEqualTo(URL);
        assertThat(header(other, "Cache-Control")).isEqualTo("no-store");
    }

    @Test
    void variantsSplitByWeightAndKeepEachVisitor() {
        String path = link(VARIANTS);

        List<String> sent = visitFromManyAddresses(path, 20_000);

        assertThat(Set.copyOf(sent)).containsOnly("https://a.example/", "https://b.example/");
        assertThat(Collections.frequency(sent, "https://a.example/") / 200.0).isCloseTo(70, within(2.0));
        assertThat(clicks).extracting(Click::variant).isEqualTo(sent);
        assertThat(visitFromManyAddresses(path, 200)).isEqualTo(sent.subList(0, 200));
    }

    private List<String> visitFromManyAddresses(String path, int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> get(path, "X-Forwarded-For: 10.1." + i / 256 + "." + i % 256)
                        .location())
                .toList();
    }

    private String link(String fields) {
        return link(URL, fields);
    }

    /** Stores an entry with these JSON fields, and returns its path. */
    private String link(String url, String fields) {
        String code = "c" + links.size();
        links.put(
                LinkKey.of(0, code),
                Json.MAPPER.readValue("{\"url\":\"" + url + "\"," + fields + "}", LinkEntry.class));
        return "/" + code;
    }

    private static String rule(String name, String conditions) {
        return "{\"when\":{" + conditions + "},\"url\":\"" + URL + "/" + name + "\"}";
    }

    private Answer get(String target, String... headers) {
        return ask(HttpMethod.GET, target, headers);
    }

    private Answer ask(HttpMethod method, String target, String... lines) {
        HttpHeaders headers = new DefaultHttpHeaders();
        for (String line : lines) {
            headers.add(line.split(": ", 2)[0], line.split(": ", 2)[1]);
        }
        return handler.answer(new VisitRequest(method, target, headers, InetAddress.getLoopbackAddress(), ""))
                .join();
    }

    private static String header(Answer answer, String name) {
        Map<String, String> headers = new HashMap<>();
        answer.headers(headers::put);
        return headers.get(name);
    }

    private static String text(Answer answer) {
        return new String(answer.body(), UTF_8);
    }
}
