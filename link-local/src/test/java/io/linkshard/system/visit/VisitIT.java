package io.linkshard.system.visit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.common.click.ClickEvent;
import io.linkshard.system.Http;
import io.linkshard.system.Response;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class VisitIT extends OnSharedStack {
    @Test
    void aLinkRedirectsAndIsNotToBeRemembered() {
        String code = api.shorten(url + "?a=%2f&b=|#top");

        for (Response answer : List.of(visitor.get("/" + code), visitor.get("/" + code), visitor.head("/" + code))) {
            assertThat(answer.expect(302).location()).isEqualTo(url + "?a=%2f&b=|#top");
            assertThat(answer.header("Cache-Control")).isEqualTo("no-store");
        }
    }

    @Test
    void whatMessagesGlueToALinkIsIgnored() throws IOException {
        String code = api.shorten(url);

        for (String glue :
                List.of("/", ".", ")", "。", "?fbclid=x", ").", "!", "）", "\"", ">", "]", "%20", "%", "?a=%zz|{")) {
            String bytes = new String(glue.getBytes(UTF_8), ISO_8859_1);
            assertThat(RawConnection.ask(stack.redirect(), RawConnection.get("/" + code + bytes))
                            .location())
                    .as(glue)
                    .isEqualTo(url);
        }
        assertThat(visitor.get("/" + code + "%E3%80%82").location()).isEqualTo(url);
    }

    @Test
    void aCodeInAnyScriptIsFoundHoweverItIsComposed() {
        String tail = UUID.randomUUID().toString().substring(0, 8);
        api.shorten(url, "code", "café-抽奖" + tail);

        assertThat(visitor.get("/" + Http.encode("café-抽奖") + tail).location()).isEqualTo(url);
        assertThat(visitor.get("/cafe%CC%81-" + Http.encode("抽奖") + tail).location())
                .isEqualTo(url);
        visitor.get("/" + Http.encode("CAFÉ-抽奖") + tail).expect(404);
    }

    @Test
    void unknownAndMalformedCodesGetAPageInTheVisitorsLanguage() throws IOException {
        String code = api.shorten(url);

        for (String path : List.of(
                "/no-such-link",
                "/" + code + "/more",
                "/" + code + "%00",
                "/%ff",
                "/%zz",
                "/" + "a".repeat(65),
                "/actuator/health",
                "//")) {
            RawConnection.Reply reply = RawConnection.ask(stack.redirect(), RawConnection.get(path));
            assertThat(reply.status()).as(path).isEqualTo(404);
            assertThat(reply.body()).contains("Link not found");
        }
        Response chinese =
                visitor.header("Accept-Language", "fr, en;q=0.5, zh-CN;q=0.8").get("/no-such-link");
        assertThat(chinese.text()).contains("链接不存在", "lang=\"zh-Hans\"");
        assertThat(chinese.header("Content-Type")).isEqualTo("text/html; charset=utf-8");
        assertThat(chinese.header("Cache-Control")).isEqualTo("no-store");
    }

    @Test
    void aCodeThatWasUnknownWorksAsSoonAsItIsMade() {
        for (int i = 0; i < 20; i++) {
            String code = UUID.randomUUID().toString();
            visitor.get("/" + code).expect(404);
            api.shorten(url, "code", code);
            visitor.get("/" + code).expect(302);
        }
    }

    @Test
    void aLinksOptionsReachTheNode() {
        String permanent = api.shorten(url, "redirectStatus", 301, "forwardQuery", true);
        String later =
                api.shorten(url, "startsAt", Instant.now().plusSeconds(3600).toString());
        String ending =
                api.shorten(url, "expiresAt", Instant.now().plusSeconds(3).toString(), "fallbackUrl", url + "/over");

        Response answer = visitor.get("/" + permanent + "?q=1").expect(301);
        assertThat(answer.location()).isEqualTo(url + "?q=1");
        assertThat(answer.header("Cache-Control")).isEqualTo("private, max-age=300");
        visitor.get("/" + later).expect(404);
        await().atMost(TIMEOUT)
                .until(() -> visitor.get("/" + ending).expect(302).location().equals(url + "/over"));
    }

    @Test
    void editsReachALinkThatTheNodeHolds() {
        String code = api.shorten(url, "fallbackUrl", url + "/over");
        visitor.get("/" + code).expect(302);

        edit(code, "url", url + "/new");
        await().atMost(TIMEOUT).until(() -> visitor.get("/" + code).location().equals(url + "/new"));
        edit(code, "enabled", false);
        assertThat(awaitStatus("/" + code, 410).text()).contains("This link has ended");
        edit(code, "enabled", true);
        awaitStatus("/" + code, 302);
        api.delete("/api/v1/links/" + code).expect(204);
        awaitStatus("/" + code, 410);
    }

    @Test
    void robotsAndBrowsersGetTheirFilesAndOtherMethodsAreRefused() {
        assertThat(visitor.get("/robots.txt").expect(200).text()).startsWith("User-agent: *");
        visitor.get("/favicon.ico").expect(204);
        assertThat(visitor.delete("/" + api.shorten(url)).expect(405).header("Allow"))
                .isEqualTo("GET, HEAD, POST");
    }

    @Test
    void requestsOnOneConnectionAreAnsweredInOrderWhetherCachedOrNot() throws IOException {
        List<String> codes =
                IntStream.range(0, 10).mapToObj(i -> api.shorten(url + i)).toList();
        List<String> requests = new ArrayList<>();
        List<String> expected = new ArrayList<>();
        Random random = new Random(1);
        for (int i = 0; i < 300; i++) {
            int pick = random.nextInt(12);
            if (pick == 11) {
                requests.add("POST /" + codes.get(0) + " HTTP/1.1\r\nHost: localhost\r\nContent-Length: 3\r\n\r\na=b");
            } else {
                requests.add(RawConnection.get(pick == 10 ? "/unknown-" + i : "/" + codes.get(pick)));
            }
            expected.add(pick == 10 ? null : url + pick % 11);
        }

        assertThat(RawConnection.askAll(stack.redirect(), requests))
                .extracting(RawConnection.Reply::location)
                .isEqualTo(expected);
    }

    @Test
    void aConnectionIsClosedWhenTheVisitorAsksForThat() throws IOException {
        String code = api.shorten(url);

        for (String request : List.of(
                RawConnection.get("/" + code, "Connection: close"),
                "GET /" + code + " HTTP/1.0\r\n\r\n",
                RawConnection.get("/" + code, "Connection: close"))) {
            try (RawConnection wire = new RawConnection(stack.redirect())) {
                wire.send(request);
                assertThat(wire.read().location()).isEqualTo(url);
                assertThat(wire.closedByNode()).isTrue();
            }
        }
    }

    @Test
    void aRequestPipelinedAfterTheConnectionsLastIsNotCounted() throws IOException {
        String code = api.shorten(url);
        visitor.head("/" + code).expect(302);

        for (String last : List.of(
                RawConnection.get("/robots.txt", "Connection: close"),
                RawConnection.get("/unknown-" + code, "Connection: close"),
                "GET /robots.txt HTTP/1.0\r\n\r\n",
                "POST /robots.txt HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nContent-Length: 1\r\n\r\na",
                RawConnection.get("/robots.txt", "Cookie: " + "c".repeat(42_000)))) {
            try (RawConnection wire = new RawConnection(stack.redirect())) {
                wire.send(last + RawConnection.get("/" + code) + RawConnection.get("/" + code, "Connection: close"));
                assertThat(wire.read().status()).isNotEqualTo(302);
                assertThat(wire.closedByNode()).isTrue();
            }
        }
        visitor.header("Referer", "https://last.example/").get("/" + code);

        assertThat(clicksUpTo(code, "https://last.example/")).hasSize(1);
    }

    @Test
    void headersPastTheLimitAreRefusedAsSuch() throws IOException {
        String code = api.shorten(url);

        assertThat(RawConnection.ask(stack.redirect(), RawConnection.get("/" + code, "Cookie: " + "c".repeat(42_000)))
                        .status())
                .isEqualTo(431);
        assertThat(RawConnection.ask(stack.redirect(), RawConnection.get("/" + code, "a:b\r\n".repeat(300) + "a:b"))
                        .status())
                .isEqualTo(431);
    }

    @Test
    void eachVisitIsOneEventWithNoFullAddress() throws IOException {
        String code = api.shorten(url, "tags", List.of("spring"));
        Http phone = visitor.header("User-Agent", IPHONE).header("Accept-Language", "de;q=0.3, fr-CA");

        phone.header("X-Forwarded-For", "10.0.0.1, 203.0.113.77")
                .get("/" + code)
                .expect(302);
        phone.header("X-Forwarded-For", "203.0.113.77:4711")
                .header("Sec-Purpose", "prefetch")
                .get("/" + code);
        phone.header("X-Forwarded-For", "[2001:db8:1:2::9]").get("/" + code);
        phone.head("/" + code).expect(302);
        phone.get("/" + code + "+").expect(200);
        RawConnection.Reply odd = RawConnection.ask(
                stack.redirect(),
                RawConnection.get(
                        "/" + code,
                        "Referer: https://a.example/\u00ff\u00c3" + "r".repeat(2000),
                        "Cookie: " + "c".repeat(30_000)));
        assertThat(odd.status()).isEqualTo(302);
        visitor.header("Referer", "https://last.example/").get("/" + code);

        List<ClickEvent> clicks = clicksUpTo(code, "https://last.example/");
        assertThat(clicks)
                .extracting(ClickEvent::address)
                .containsExactly("203.0.113.0", "203.0.113.0", "2001:db8:1::", "127.0.0.0", "127.0.0.0");
        assertThat(clicks).extracting(ClickEvent::prefetch).containsExactly(false, true, false, false, false);
        ClickEvent first = clicks.get(0);
        assertThat(first.userAgent()).isEqualTo(IPHONE);
        assertThat(first.language()).isEqualTo("fr-ca");
        assertThat(first.tags()).containsExactly("spring");
        assertThat(first.visitor())
                .isEqualTo(clicks.get(1).visitor())
                .isNotEqualTo(clicks.get(2).visitor());
        assertThat(clicks.get(3).referrer())
                .startsWith("https://a.example/\uFFFD")
                .hasSize(ClickEvent.MAX_HEADER);
        assertThat(clicks.get(3).userAgent()).isNull();
    }

    @Test
    void aVisitAfterTheEndIsMarkedLate() {
        String code = api.shorten(url, "enabled", false);

        visitor.header("Referer", "https://late.example/").get("/" + code).expect(410);

        assertThat(clicksUpTo(code, "https://late.example/"))
                .extracting(ClickEvent::late)
                .containsExactly(true);
    }
}
