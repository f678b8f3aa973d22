package io.linkshard.system.console;

import static io.linkshard.system.console.ReportVisits.JAPAN;
import static io.linkshard.system.console.ReportVisits.WINDOWS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.system.Http;
import io.linkshard.system.Response;
import io.linkshard.system.TestStack;
import io.linkshard.system.UsesShared;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What the reader of a shared report can and cannot get. */
@UsesShared
class SharedReportIT {
    private static final String SHARES = "/api/v1/shares";

    private final TestStack stack = TestStack.shared();
    private final ConsoleAccount account = ConsoleAccount.on(stack);
    private final Http api = account.api();
    private final Http stranger = new Http(stack.create().url());

    @Test
    void aReaderSeesNothingSecretAndNoParameterWidensTheReport() {
        String url = "https://private.example/?utm_source=poster&utm_content=jane-roe";
        String code = api.shorten(
                url,
                "code",
                "secret-" + account.workspaceId(),
                "title",
                "For jane-roe",
                "externalId",
                "jane-roe",
                "group",
                "client",
                "tags",
                List.of("spring"),
                "variants",
                List.of(Map.of("url", url + "&a", "weight", 1), Map.of("url", url + "&b", "weight", 1)));
        String other = api.shorten("https://example.com/", "group", "rival", "tags", List.of("autumn"));
        ReportVisits.seven(stack, account, code);
        ReportVisits.visit(stack, other, JAPAN, WINDOWS, "rival.example");
        ReportVisits.awaitClicks(account, other, 1);

        for (String path : List.of(share("code", code), share("group", "client"), share("tag", "spring"))) {
            for (String query : List.of(
                    "",
                    "?group=rival&tag=autumn&import=1&code=" + other,
                    "?group=&tag=&links=all&rows=variant&compare=previous",
                    // A filter on what is hidden would tell, by its count, whether a guess is right.
                    "?utmContent=a-guess&variant.not=none&rows=utmContent")) {
                String page = stranger.get(path + query).expect(200).text();
                String file =
                        stranger.get(path + "/report.csv" + query).expect(200).text();
                assertThat(page).as(query).contains("<span id=\"clicks\">7<", "poster", "db-ip.com");
                assertThat(file).as(query).contains("total,UTC,7,");
                assertThat(page + file).doesNotContain(code, "jane-roe", "private.example", "rival.example", "131.159");
            }
            assertThat(stranger.get(path + "?country=JP").text()).contains("<span id=\"clicks\">2<");
            assertThat(stranger.get(path + "/clicks.csv").status()).isEqualTo(404);
            Response page = stranger.get(path);
            assertThat(page.header("X-Robots-Tag")).contains("noindex");
            assertThat(page.header("Cache-Control")).contains("no-store");
            assertThat(page.raw().headers().allValues("Set-Cookie")).noneMatch(cookie -> cookie.contains("session"));
        }
    }

    @Test
    void anImportsShareCountsOnlyItsLinks() {
        String id = api.header("Content-Type", "text/csv")
                .post("/api/v1/imports", "url\nhttps://example.com/imported\n")
                .expect(202)
                .json()
                .path("id")
                .asString();
        await().atMost(Duration.ofMinutes(1))
                .until(() -> api.get("/api/v1/imports/" + id)
                        .json()
                        .path("state")
                        .asString()
                        .equals("done"));
        String imported = api.get("/api/v1/links").json().at("/items/0/code").asString();
        for (String code : List.of(imported, api.shorten("https://example.com/typed"))) {
            ReportVisits.visit(stack, code, JAPAN, WINDOWS, "news.example");
            ReportVisits.awaitClicks(account, code, 1);
        }

        assertThat(stranger.get(share("import", Long.valueOf(id))).expect(200).text())
                .contains("<span id=\"clicks\">1<");
        ConsoleAccount.on(stack)
                .api()
                .post(SHARES, Map.of("import", Long.valueOf(id)))
                .expect(404);
        Tab tab = Tab.signedIn(stack, account);
        assertThat(tab.get("/console/analytics?import=" + id).expect(200).text())
                .contains("<span id=\"clicks\">1<", "/console/settings/shares?import=" + id);
        assertThat(tab.submit("/console/settings/shares", "_form", "new", "import", id))
                .contains("id=\"share-url\"");
    }

    @Test
    void aShareEndsWhenItExpiresIsRevokedOrLosesItsSubject() {
        String code = api.shorten("https://example.com/", "group", "client");
        String ofGroup = share("group", "client");
        String ofLink = share("code", code);
        String revoked = share("tag", "spring");
        String expiring = share(
                "tag", "spring", "expiresAt", Instant.now().plusSeconds(3600).toString());
        JsonNode newestFirst = api.get(SHARES).expect(200).json().path("items");
        assertThat(newestFirst.findValuesAsString("url").stream()
                        .map(url -> URI.create(url).getPath()))
                .containsExactly(expiring, revoked, ofLink, ofGroup);
        List.of(expiring, revoked, ofLink, ofGroup)
                .forEach(path -> stranger.get(path).expect(200));

        stack.sql()
                .update(
                        "UPDATE report_share SET expires_at = ? WHERE id = ?",
                        System.currentTimeMillis(),
                        newestFirst.at("/0/id").asLong());
        api.delete(SHARES + "/" + newestFirst.at("/1/id").asLong()).expect(204);
        assertThat(api.get("/api/v1/audit").expect(200).text())
                .contains("share.created", "share.revoked")
                .doesNotContain(revoked.substring(revoked.lastIndexOf('/') + 1));
        api.delete("/api/v1/links/" + code).expect(204);
        for (String path :
                List.of(expiring, revoked, ofLink, "/console/shared/" + "0".repeat(32), "/console/shared/x")) {
            assertThat(stranger.get(path).expect(404).text()).contains("This report is not shared");
            stranger.get(path + "/report.csv").expect(404);
        }

        api.patch("/api/v1/groups/client", Map.of("name", "renamed")).expect(200);
        assertThat(stranger.get(ofGroup).expect(200).text()).contains("<h1>renamed</h1>");
        // Its links go to the default group, and another group takes its name. Neither was shared.
        api.delete("/api/v1/groups/renamed").expect(204);
        api.shorten("https://example.com/new", "group", "renamed");
        stranger.get(ofGroup).expect(404);
        assertThat(Tab.signedIn(stack, account)
                        .get("/console/settings/shares")
                        .expect(200)
                        .text())
                .contains("A deleted group", "badge expired");
    }

    @Test
    void aPasswordOpensOneShareAndGuessesAreLimited() {
        String path = share("tag", "spring", "name", "Only for us", "password", "open sesame");
        String second = share("tag", "spring", "password", "open sesame");
        assertThat(api.get(SHARES).text()).contains("\"hasPassword\":true").doesNotContain("sesame", "$2");

        Tab guesser = new Tab(stranger.header("X-Forwarded-For", "198.51.100.7"));
        assertThat(guesser.get(path).expect(200).text()).doesNotContain("Only for us", "id=\"clicks\"");
        assertThat(guesser.get(path + "/report.csv").expect(302).location()).isEqualTo(path);
        for (int guess = 0; guess < 10; guess++) {
            guesser.post(path, "password", "guess " + guess).expect(400);
        }
        assertThat(guesser.post(path, "password", "open sesame").expect(429).text())
                .contains("wrong passwords");

        Tab reader = new Tab(stranger.header("X-Forwarded-For", "203.0.113.7"));
        reader.get(path);
        assertThat(reader.submit(path, "password", "open sesame", "back", "https://elsewhere.example/"))
                .contains("Only for us", "id=\"clicks\"");
        reader.get(path + "/report.csv").expect(200);
        reader.get(second + "/report.csv").expect(302);
        reader.cookies.compute("linkshard-share", (name, ticket) -> "9" + ticket);
        reader.get(path + "/report.csv").expect(302);
    }

    @Test
    void aShareIsOfExactlyOneThingOfTheCallersOwn() {
        String foreign = ConsoleAccount.on(stack).api().shorten("https://example.com/", "group", "theirs");
        assertThat(api.post(SHARES, Map.of()).expect(400).text()).contains("exactly one");
        api.post(SHARES, Map.of("tag", "spring", "group", "default")).expect(400);
        api.post(SHARES, Map.of("tag", " ")).expect(400);
        api.post(SHARES, Map.of("tag", "spring", "password", "")).expect(400);
        api.post(SHARES, Map.of("code", foreign)).expect(404);
        api.post(SHARES, Map.of("group", "theirs")).expect(404);
        assertThat(api.get(SHARES).json().path("items")).isEmpty();
        stranger.get(share("group", "default")).expect(200);
    }

    /** The new share's path. */
    private String share(Object... namesAndValues) {
        JsonNode made =
                api.post(SHARES, Http.fields(namesAndValues)).expect(201).json();
        return URI.create(made.path("url").asString()).getPath();
    }
}
