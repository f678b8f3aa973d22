package io.linkshard.system.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.linkshard.system.Http;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import tools.jackson.databind.JsonNode;

/** The console as people use it, in Chromium. */
class ConsoleIT extends InChromium {
    private static final String HTML = "<img src=x onerror=alert(1)>[[${7*7}]]\"'</script>";

    @Test
    void aLinkIsMadeCopiedFollowedCountedAndEdited() throws IOException {
        HttpServer site = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        site.createContext("/", exchange -> {
            exchange.sendResponseHeaders(200, 2);
            exchange.getResponseBody().write("Hi".getBytes(UTF_8));
            exchange.close();
        });
        site.start();
        try {
            String page = "http://127.0.0.1:" + site.getAddress().getPort() + "/";
            browser.eventually(
                    () -> assertThat(browser.focused().getDomAttribute("name")).isEqualTo("url"));
            browser.leaving(() -> browser.focused().sendKeys(page + "first", Keys.ENTER));
            String shortUrl = browser.find("#made .short").getDomProperty("href");
            browser.eventually(() -> assertThat(browser.focused().getText()).isEqualTo("Copy"));
            browser.focused().sendKeys(Keys.ENTER);
            browser.eventually(() -> assertThat(browser.clipboard()).isEqualTo(shortUrl));
            browser.click("#made [data-qr]");
            browser.eventually(() -> assertThat(browser.find("#qr img").getDomProperty("naturalWidth"))
                    .isEqualTo("512"));

            browser.open(shortUrl);
            assertThat(browser.url()).isEqualTo(page + "first");
            String code = shortUrl.substring(shortUrl.lastIndexOf('/') + 1);
            awaitClicks(code, 1);
            browser.open("/console/links/" + code);
            assertThat(browser.text("#clicks")).isEqualTo("1");
            assertThat(browser.count("#series td:first-of-type[data-value='1']"))
                    .isEqualTo(1);
            browser.eventually(() -> assertThat(browser.script("""
                    const canvas = document.querySelector('.chart canvas');
                    const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height * 0.75);
                    return data.some((red, i) => i % 4 === 0 && data[i + 3] > 100 && Math.abs(data[i + 2] - red) > 60);
                    """))
                    .as("a line rises above the chart's floor")
                    .isEqualTo(true));
            assertThat(browser.text("#recent-clicks")).contains("Chrome");
            assertThat(browser.download("a[href*='report.csv']")).contains("total,Asia/Shanghai,1,1");

            browser.follow(".heading a[href$='/edit']");
            browser.enter("[name=url]", page + "second");
            assertThat(browser.text("#changes")).contains(page + "first → " + page + "second", account.username());
            browser.eventually(() ->
                    assertThat(stack.visitor().head("/" + code).location()).isEqualTo(page + "second"));
        } finally {
            site.stop(0);
        }
    }

    @Test
    void aRefusedFormKeepsWhatWasTypedAndEveryOptionArrives() {
        String code = "春季-" + UUID.randomUUID();
        browser.type("#url", "https://example.com/sale?a=%7e#top");
        browser.click(".options > summary");
        browser.type("[name=code]", "not a code");
        browser.type("[name=tags]", "sms, spring");
        for (String fold : List.of("utm", "limits", "rules", "variants")) {
            browser.click("#" + fold + " > summary");
        }
        browser.type("#utm-campaign", "spring & sun");
        browser.set("[name=expiresAt]", "2099-01-01T08:00");
        browser.type("[name=maxClicks]", "1,000");
        browser.type("[name=password]", "sesame");
        browser.click("[data-add=rules]");
        browser.click("[data-add=rules]");
        browser.click("label:has([name='rules[1].when.os'][value=ios])");
        browser.type("[name='rules[1].when.country']", "de, Germany");
        browser.type("[name='rules[1].url']", "https://example.com/ios");
        browser.click("[data-add=variants]");
        browser.enter("[name='variants[0].url']", "https://example.com/b");

        assertThat(browser.text("[id='link-code-note']")).startsWith("Custom code may hold only letters");
        assertThat(browser.text("[id='link-rules[0].when.country-note']"))
                .isEqualTo("Country must be a country code such as DE.");
        assertThat(browser.focused().getDomProperty("value")).isEqualTo("not a code");
        assertThat(account.links()).isZero();
        browser.type("[name='rules[0].when.country']", "de, at");
        browser.enter("[name=code]", code);

        JsonNode made = account.api().link(code);
        assertThat(browser.text("#made .short")).endsWith(code);
        assertThat(made.path("url").asString())
                .isEqualTo("https://example.com/sale?a=%7e&utm_campaign=spring%20%26%20sun#top");
        assertThat(made.path("expiresAt").asString()).isEqualTo("2099-01-01T00:00:00Z");
        assertThat(made.path("maxClicks").asInt()).isEqualTo(1000);
        assertThat(made.path("hasPassword").asBoolean()).isTrue();
        assertThat(made.path("tags").toString()).isEqualTo("[\"sms\",\"spring\"]");
        assertThat(made.at("/rules/0/when").toString()).isEqualTo("{\"os\":[\"ios\"],\"country\":[\"DE\",\"AT\"]}");
        assertThat(made.at("/variants/0/url").asString())
                .isEqualTo("https://example.com/b?utm_campaign=spring%20%26%20sun");
    }

    @Test
    void anEditLeavesAloneWhatItsFormCannotShowAndWarnsOfAnotherEdit() {
        String code = account.api()
                .shorten(
                        "https://example.com/",
                        "tags",
                        List.of("a, b"),
                        "expiresAt",
                        "2099-01-01T00:00:42Z",
                        "password",
                        "sesame",
                        "rules",
                        List.of(Map.of(
                                "url",
                                "https://example.com/q",
                                "when",
                                Map.of("query", Map.of("x", "a&b"), "from", "2030-01-01T00:00:07Z"))));
        browser.open("/console/links/" + code + "/edit");
        JsonNode before = account.api()
                .patch("/api/v1/links/" + code, Map.of("title", "Theirs"))
                .expect(200)
                .json();

        browser.enter("[name=title]", "Mine");
        assertThat(browser.text("form .alert[role=alert]")).contains("Somebody changed this link");
        assertThat(account.api().link(code).path("title").asString()).isEqualTo("Theirs");
        browser.enter("[name=title]", browser.value("[name=title]"));

        JsonNode after = account.api().link(code);
        assertThat(after.path("title").asString()).isEqualTo("Mine");
        for (String field : List.of("tags", "expiresAt", "hasPassword", "rules")) {
            assertThat(after.path(field)).isEqualTo(before.path(field));
        }
    }

    @Test
    void htmlInATitleATagAUrlOrAReferrerStaysText() {
        String code = account.api()
                .shorten("https://example.com/?q='><script>", "title", HTML, "tags", List.of(HTML), "group", HTML);
        Http visitor = stack.visitor().header("User-Agent", "curl/8.5.0");
        visitor.header("Referer", "https://news.example/" + HTML)
                .get("/" + code)
                .expect(302);
        visitor.header("Referer", HTML).get("/" + code).expect(302);
        awaitClicks(code, 2);

        for (String page : List.of(
                "/console",
                "/console/links",
                "/console/analytics",
                "/console/settings/groups",
                "/console/links/" + code)) {
            browser.open(page);
            assertThat(browser.text("main")).as(page).contains(HTML);
            assertThat(browser.count("main img")).as(page).isZero();
        }
        assertThat(browser.text("#by-referrer")).contains("news.example").doesNotContain("onerror");
        browser.follow(".facts a.badge");
        assertThat(browser.count(".link")).isEqualTo(1);
        browser.open("/console/links/" + code + "/edit");
        assertThat(browser.value("[name=title]")).isEqualTo(HTML);
    }

    @Test
    void linksAreSearchedAndChangedTogether() {
        String apple = account.api().shorten("https://example.com/apple", "tags", List.of("fruit"));
        String pear = account.api().shorten("https://example.com/pear", "tags", List.of("fruit"));
        String leek = account.api().shorten("https://example.com/leek");
        browser.open("/console/links");
        browser.type("[name=q]", "fruit");
        browser.eventually(() -> assertThat(browser.url()).contains("q=fruit"));
        browser.eventually(() -> assertThat(browser.count(".link")).isEqualTo(2));

        browser.click("#select-all");
        browser.click("[data-open=edit-selection]");
        browser.type("#selection-addTags", "ripe");
        browser.enter("#selection-url", "javascript:alert(1)");
        assertThat(browser.text("dialog[open] .fault")).contains("not allowed");
        browser.enter("#selection-url", "");
        assertThat(account.api().link(apple).path("tags").toString()).isEqualTo("[\"fruit\",\"ripe\"]");

        browser.click("#select-all");
        browser.click("#selection [value=disable]");
        browser.follow("#confirm [value=yes]");
        assertThat(browser.text("#undo")).contains("2 links updated");
        browser.click("[name=link][type=checkbox][value$='/" + pear + "']");
        browser.click("#selection [value=delete]");
        browser.follow("#confirm [value=yes]");

        assertThat(account.api().link(apple).path("status").asString()).isEqualTo("disabled");
        assertThat(account.api().link(leek).path("status").asString()).isEqualTo("active");
        account.api().get("/api/v1/links/" + pear).expect(404);
    }

    @Test
    void aChangeCanTakeInTheMatchesThatAreNotShown() {
        String spared = account.api().shorten("https://example.com/spared");
        var links = IntStream.range(0, 110)
                .mapToObj(n -> Map.of("url", "https://example.com/many/" + n))
                .toList();
        account.api().post("/api/v1/batch", Map.of("links", links)).expect(200);
        browser.open("/console/links?q=many");
        browser.click(".more button");
        browser.eventually(() -> assertThat(browser.count(".link")).isEqualTo(100));

        browser.click("#select-all");
        browser.click("#everything");
        browser.follow("#selection [value=disable]");
        browser.follow("#bulk-confirm .primary");

        browser.eventually(() -> assertThat(browser.text("main")).contains("Done", "110 links changed"));
        assertThat(account.api().link(spared).path("status").asString()).isEqualTo("active");
    }

    @Test
    void aFileIsImportedWithAColumnCorrected(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("春季 links.csv"), """
                url,motto
                https://example.com/one,First things first
                javascript:alert(1),Never made
                https://example.com/two,Second wind
                """);
        browser.open("/console/imports");
        browser.leaving(() -> browser.find("[type=file]").sendKeys(file.toString()));
        assertThat(browser.text("#review")).contains("春季 links.csv", "3 rows", "Second wind");
        assertThat(browser.value("#is-A")).isEqualTo("url");
        browser.click("#is-B [value=title]");
        browser.find("[name=titleColumn][value=B]");

        browser.follow("[value=trial]");
        browser.find("#run .badge.done");
        assertThat(account.links()).isZero();
        browser.follow("#run a.primary");
        browser.follow("button[value=import]");
        browser.find("#run .badge.done");

        assertThat(browser.text("#created")).isEqualTo("2");
        assertThat(browser.text("#run table")).contains("3 Destination has the scheme 'javascript'");
        assertThat(browser.download("#result")).contains("First things first," + stack.baseUrl());
        browser.follow("#run a[href*='import=']");
        assertThat(browser.text(".links")).contains("First things first", "Second wind");
    }

    @Test
    void aKeyIsShownOnceAndRevoked() {
        browser.open("/console/settings/keys");
        browser.click("[data-open=new]");
        browser.enter("#new-name", "CRM");
        String secret = browser.text("#secret");
        long id = stack.api()
                .key(secret)
                .get("/api/v1/me")
                .expect(200)
                .json()
                .path("keyId")
                .asLong();
        browser.reload();
        assertThat(browser.text("main")).doesNotContain(secret).containsOnlyOnce("CRM");

        browser.click("[data-confirm][value='" + id + "']");
        browser.follow("#confirm [value=yes]");

        browser.eventually(() ->
                assertThat(stack.api().key(secret).get("/api/v1/me").status()).isEqualTo(401));
    }

    @Test
    void everyPageFitsAPhoneInChinese() {
        String code = account.api()
                .shorten(
                        "https://example.com/" + "long".repeat(500),
                        "title",
                        "W".repeat(300),
                        "group",
                        "G".repeat(100),
                        "tags",
                        List.of("T".repeat(64)));
        browser.click(".user summary");
        browser.follow("[data-language=zh]");
        browser.enter("#url", "ftp://example.com/");
        assertThat(browser.text(".fault")).isEqualTo("“目标网址”使用了不允许的协议 ftp。");
        fitAPhone("", "/links", "/links/" + code, "/links/" + code + "/edit", "/analytics", "/imports", "/account");
        fitAPhone("/account/second-factor");
        fitAPhone("/settings/tags", "/campaign?by=tag&group=" + "G".repeat(100));
        account.api().delete("/api/v1/links/" + code).expect(204);
        fitAPhone("/trash", "/bulk-edits", "/selection/confirm?action=delete&filter.q=" + "q".repeat(300));
        fitAPhone(
                "/settings/groups", "/settings/keys", "/settings/members", "/settings/domains", "/settings/workspace");

        browser.signIn(ConsoleAccount.admin(stack));
        fitAPhone(
                "/admin/users",
                "/admin/workspaces",
                "/admin/domains",
                "/admin/usage",
                "/admin/bans",
                "/admin/hosts",
                "/admin/jobs");
    }

    private void fitAPhone(String... pages) {
        browser.width(360);
        for (String page : pages) {
            browser.open("/console" + page);
            assertThat(browser.text("#main")).as(page).doesNotContainPattern("_(en|zh_CN)\\?\\?");
            assertThat((Long) browser.script("return document.documentElement.scrollWidth"))
                    .as(page)
                    .isLessThanOrEqualTo(360);
            browser.screenshot("phone" + page.split("\\?")[0].replace('/', '-'));
        }
    }

    private void awaitClicks(String code, int clicks) {
        browser.eventually(() ->
                assertThat(account.api().link(code).path("clicks").asInt()).isEqualTo(clicks));
    }
}
