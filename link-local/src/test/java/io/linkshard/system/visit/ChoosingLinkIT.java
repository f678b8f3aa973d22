package io.linkshard.system.visit;

import static io.linkshard.system.Http.fields;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.linkshard.common.click.ClickEvent;
import io.linkshard.system.Http;
import io.linkshard.system.Response;
import java.io.IOException;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ChoosingLinkIT extends OnSharedStack {
    private static final String ANDROID_TABLET =
            "Mozilla/5.0 (Linux; Android 13; SM-X700) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/120.0.0.0 Safari/537.36";

    @Test
    void theFirstRuleThatAVisitMeetsWins() {
        String code = "/"
                + api.shorten(
                        url,
                        "rules",
                        List.of(
                                rule(
                                        "future",
                                        "from",
                                        Instant.now().plusSeconds(3600).toString()),
                                rule(
                                        "past",
                                        "until",
                                        Instant.now().minusSeconds(1).toString()),
                                rule("french-iphone", "os", List.of("ios"), "language", List.of("fr")),
                                rule("tablet", "device", List.of("tablet")),
                                rule("french", "language", List.of("fr")),
                                rule("poster", "query", Map.of("from", "the poster", "id", "*"))));
        Http french = visitor.header("Accept-Language", "de;q=0.3, fr-CA");

        assertThat(french.header("User-Agent", IPHONE).get(code).location()).isEqualTo(url + "/french-iphone");
        assertThat(french.header("User-Agent", ANDROID_TABLET).get(code).location())
                .isEqualTo(url + "/tablet");
        assertThat(french.get(code).location()).isEqualTo(url + "/french");
        assertThat(visitor.get(code + "?id=7&from=the+poster").location()).isEqualTo(url + "/poster");
        assertThat(visitor.get(code + "?from=the+poster").location()).isEqualTo(url);
        Response other = visitor.header("Accept-Language", "de, fr;q=0.3")
                .header("User-Agent", IPHONE)
                .get(code);
        assertThat(other.location()).isEqualTo(url);
        assertThat(other.header("Cache-Control")).isEqualTo("no-store");
    }

    @Test
    void variantsSplitByWeightAndKeepEachVisitor() throws IOException {
        String code = api.shorten(
                url,
                "variants",
                List.of(fields("url", url + "/a", "weight", 70), fields("url", url + "/b", "weight", 30)));
        // HEAD is sent the same way as GET, and leaves the other tests no clicks to wade through.
        List<String> visitors = IntStream.range(0, 20_000)
                .mapToObj(i -> Wire.get("/" + code, "X-Forwarded-For: 10.1." + i / 256 + "." + i % 256)
                        .replace("GET ", "HEAD "))
                .toList();

        List<String> sent = Wire.askAll(stack.redirect(), visitors).stream()
                .map(Wire.Reply::location)
                .toList();

        assertThat(Set.copyOf(sent)).containsOnly(url + "/a", url + "/b");
        assertThat(Collections.frequency(sent, url + "/a") / 200.0).isCloseTo(70, within(2.0));
        assertThat(Wire.askAll(stack.redirect(), visitors.subList(0, 200)))
                .extracting(Wire.Reply::location)
                .isEqualTo(sent.subList(0, 200));

        Response one = visitor.header("X-Forwarded-For", "10.1.0.0")
                .header("User-Agent", IPHONE)
                .header("Referer", "https://ab.example/")
                .get("/" + code);
        assertThat(clicksUpTo(code, "https://ab.example/"))
                .extracting(ClickEvent::variant)
                .containsExactly(one.location());
    }

    @Test
    void thePreviewNamesWhereThisVisitorIsSent() {
        String code = api.shorten(
                url + "/unused",
                "rules",
                List.of(rule("ios", "os", List.of("ios"))),
                "variants",
                List.of(fields("url", url + "/a", "weight", 1), fields("url", url + "/b", "weight", 1)));

        for (Http someone : List.of(visitor, visitor.header("User-Agent", IPHONE))) {
            assertThat(someone.get("/" + code + "+").expect(200).text())
                    .contains(someone.head("/" + code).location(), "Some visitors are sent to another address")
                    .doesNotContain("/unused");
        }
    }

    @Test
    void rulesHoldBehindALimitToo() {
        String code = api.shorten(url, "maxClicks", 2, "rules", List.of(rule("ios", "os", List.of("ios"))));

        assertThat(visitor.header("User-Agent", IPHONE).get("/" + code).location())
                .isEqualTo(url + "/ios");
        assertThat(visitor.get("/" + code).location()).isEqualTo(url);
    }

    @Test
    void aLinkThatChoosesCannotBePermanent() {
        for (Map<String, Object> option : List.of(
                fields("maxClicks", 1),
                fields("password", "open sesame"),
                fields("confirm", true),
                fields("rules", List.of(rule("ios", "os", List.of("ios")))),
                fields("variants", List.of(fields("url", url))))) {
            option.putAll(fields("url", url, "redirectStatus", 301));
            assertThat(api.post("/api/v1/links", option).expect(400).text())
                    .contains("redirectStatus", "browsers remember");
        }
    }

    private Map<String, Object> rule(String name, Object... conditions) {
        return fields("when", fields(conditions), "url", url + "/" + name);
    }
}
