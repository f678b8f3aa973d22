package io.linkshard.redirect.visit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.common.Json;
import io.linkshard.common.code.CaseAlias;
import io.linkshard.common.code.LinkKey;
import io.linkshard.common.entry.Directory;
import io.linkshard.common.entry.LinkEntry;
import io.linkshard.redirect.click.Click;
import io.linkshard.redirect.lookup.DirectoryIndex;
import io.linkshard.redirect.lookup.TestCaches;
import io.linkshard.redirect.page.TestPages;
import io.linkshard.redirect.visitor.TestVisitors;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import java.net.InetAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which link a path reaches, and what chat apps get there. */
class LinkFinderTest {
    private static final String SITE = "https://example.com/";
    private static final String BROWSER = "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0";

    private final Map<LinkKey, LinkEntry> links = new HashMap<>();
    private final List<Click> clicks = new ArrayList<>();
    private final DirectoryIndex index = new DirectoryIndex(new Directory(
            1,
            List.of(new Directory.Domain(
                    1, "print.example", null, "https://missing.example/", true, "{\"applinks\":{}}", null)),
            Set.of(),
            Set.of(),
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

    @BeforeEach
    void storeLinks() {
        Map.of(
                        "abc123",
                        "abc",
                        "abc123xyz789",
                        "personal",
                        "q",
                        "q",
                        "q&a",
                        "faq",
                        "party",
                        "party",
                        "party🎉",
                        "confetti",
                        "i❤",
                        "heart",
                        "docs/faq",
                        "docs-faq",
                        "fish+chips",
                        "lunch")
                .forEach((code, name) -> store(LinkKey.of(0, code), SITE + name, ""));
        store(LinkKey.of(0, "docs"), SITE + "manual?v=2#top", "\"forwardPath\":true,");
        store(LinkKey.of(0, "docs/api"), SITE + "reference/", "\"forwardPath\":true,");
        store(LinkKey.of(0, "docs/soon"), SITE + "secret", "\"startsAt\":9000000000000,");
        store(LinkKey.of(0, "mail"), "mailto:a@example.com", "\"forwardPath\":true,");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        /abc123。点击查看        | abc
        /abc123，谢谢            | abc
        /abc123%20and           | abc
        /abc123.%20Thanks       | abc
        /abc123&utm_source=x    | abc
        //abc123                | abc
        /abc123❤️               | abc
        /abc123/                | abc
        /q&a                    | faq
        /q&a&utm_source=x       | faq
        /q&a）请看               | faq
        /fish+chips             | lunch
        /party🎉。              | confetti
        /party🎊                | party
        /i❤️                    | heart
        /docs                   | manual?v=2#top
        /docs/                  | manual/?v=2#top
        /docs/faq               | docs-faq
        /docs/faq，谢谢          | docs-faq
        /docs/faq/1             | manual/faq/1?v=2#top
        /docs/api/v2            | reference/v2
        /docs/apiary            | manual/apiary?v=2#top
        /docs/a%2Fb/c++&d=é     | manual/a%2Fb/c++&d=%C3%A9?v=2#top
        /docs///evil.example    | manual/evil.example?v=2#top
        /docs/\\evil.example    | manual/%5Cevil.example?v=2#top
        """)
    void aPathReachesTheLongestCodeThatItCanMean(String path, String destination) {
        assertThat(get(path).location()).isEqualTo(SITE + destination);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/abc1234",
                "/abc12",
                "/ABC123",
                "/abc123点击",
                "/abc123-x",
                "/abc123.x",
                "/abc123+x",
                "/abc123/x",
                "/abc123–x",
                "/abc123'x",
                "/abc123%20xyz789",
                "/abc123%ffx",
                "/q&b",
                "/q&b&x=1",
                "/party🎉x",
                "/docs/soon",
                "/docs/soon。看"
            })
    void aNearMissOpensNothing(String path) {
        assertThat(get(path).status()).isEqualTo(404);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "..",
                "../x",
                "a/../../x",
                "%2e%2E/x",
                ".%2e",
                "%252e%252e/x",
                "..%2fx",
                "..%5Cx",
                "a\\..\\..\\x",
                "..;/x",
                "..%20/x",
                ".%09./x",
                "．．/x",
                "%c0%ae%c0%ae/x"
            })
    void aForwardedPathNeverClimbs(String rest) {
        assertThat(get("/docs/" + rest).location()).isIn(null, SITE + "manual?v=2#top");
    }

    @Test
    void aDestinationWithNoHostTakesNoPath() {
        assertThat(get("/mail/x@evil.example").location()).isEqualTo("mailto:a@example.com");
    }

    @Test
    void aDomainThatIgnoresCaseFollowsTheAliasAndCountsTheRealCode() {
        LinkKey key = LinkKey.of(1, "Spring");
        store(key, SITE + "spring", "\"forwardPath\":true,");
        store(CaseAlias.keyOf(key), CaseAlias.urlOf(key), "");

        assertThat(ask("/SPRING/Sale", "Host", "print.example").location()).isEqualTo(SITE + "spring/Sale");
        assertThat(clicks).extracting(Click::key).containsExactly(key);
    }

    @Test
    void appLinkFilesAreNeverRedirected() {
        Answer apple = ask("/.well-known/apple-app-site-association", "Host", "print.example");

        assertThat(apple).extracting(Answer::status, Answer::contentType).containsExactly(200, "application/json");
        assertThat(apple.body()).asString(UTF_8).isEqualTo("{\"applinks\":{}}");
        assertThat(ask("/.well-known/assetlinks.json", "Host", "print.example").status())
                .isEqualTo(404);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "facebookexternalhit/1.1 Facebot Twitterbot/1.0",
                "WhatsApp/2.23.20.0 A",
                "TelegramBot (like TwitterBot)",
                "Slackbot-LinkExpanding 1.0 (+https://api.slack.com/robots)",
                "Mozilla/5.0 (compatible; Discordbot/2.0; +https://discordapp.com)",
                "LinkedInBot/1.0 (compatible; Mozilla/5.0)"
            })
    void aChatAppGetsTheOwnersCardAsText(String agent) {
        store(LinkKey.of(0, "card"), SITE + "card", "\"preview\":{\"title\":\"\\\"><b>{{image}}\"},");

        assertThat(ask("/card", "User-Agent", agent).body())
                .asString(UTF_8)
                .contains("<meta property=\"og:title\" content=\"&quot;&gt;&lt;b&gt;{{image}}\">")
                .doesNotContain("og:image", "og:description", SITE);
        assertThat(clicks).isEmpty();
        assertThat(ask("/abc123", "User-Agent", agent).location()).isEqualTo(SITE + "abc");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                BROWSER,
                "curl/8.5.0",
                "Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)",
                "Mozilla/5.0 (iPhone; CPU iPhone OS 17_4 like Mac OS X) Mobile/15E148 Snapchat/12.80 (like Safari/8618)",
                "Mozilla/5.0 (iPhone; CPU iPhone OS 17_4 like Mac OS X) Mobile/15E148 [Pinterest/iOS]"
            })
    void everybodyElseIsRedirected(String agent) {
        store(LinkKey.of(0, "card"), SITE + "card", "\"preview\":{\"title\":\"Card\"},");

        assertThat(ask("/card", "User-Agent", agent).location()).isEqualTo(SITE + "card");
    }

    private void store(LinkKey key, String url, String fields) {
        links.put(key, Json.MAPPER.readValue("{" + fields + "\"url\":\"" + url + "\"}", LinkEntry.class));
    }

    private Answer get(String path) {
        return ask(path, "User-Agent", BROWSER);
    }

    private Answer ask(String path, String header, String value) {
        String bytes = new String(path.getBytes(UTF_8), ISO_8859_1);
        return handler.answer(new VisitRequest(
                        HttpMethod.GET,
                        bytes,
                        new DefaultHttpHeaders().add(header, value),
                        InetAddress.getLoopbackAddress(),
                        ""))
                .join();
    }
}
