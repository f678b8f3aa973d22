package io.linkshard.system.visit;

import static io.linkshard.system.Http.fields;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.common.code.ShortCode;
import io.linkshard.system.Http;
import io.linkshard.system.Response;
import io.linkshard.system.imports.Importer;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Wide codes, domains that ignore case, app links and cards, from the API to the visitor. */
class BrandedLinksIT extends OnSharedStack {
    private static final String DOMAINS = "/api/v1/admin/domains";

    private final Http team = stack.newWorkspace();
    private final String host = "b" + UUID.randomUUID() + ".example";
    private final Http onHost = visitor.header("Host", host);

    @Test
    void oddCodesAreImportedVisitedAndExported() throws IOException {
        register();
        Importer importer = new Importer(team);
        try (InputStream file = getClass().getResourceAsStream("/cases/odd-codes.csv")) {
            assertThat(Importer.counts(importer.run(file.readAllBytes(), "domain=" + host)))
                    .containsExactly(4, 0, 0);
        }

        Map<String, String> expected =
                Map.of("partners/acme", "acme", "fish+chips", "lunch", "q&a", "faq", "party🎉", "party");
        expected.forEach((code, page) -> {
            String path = "/api/v1/links/" + Http.encode(code) + "?domain=" + host;
            String shortUrl = team.get(path).expect(200).json().path("shortUrl").asString();
            assertThat(onHost.get(shortUrl.replace("https://" + host, "")).location())
                    .isEqualTo("https://example.com/" + page);
        });
        assertThat(importer.export(""))
                .extracting(row -> row.get("code"))
                .containsExactlyInAnyOrderElementsOf(expected.keySet());
    }

    @Test
    void theLongestCodeIsCountedEditedAndRestored() {
        String start = UUID.randomUUID() + "/";
        String code = start + "🎉".repeat(ShortCode.MAX_LENGTH - start.length());
        String path = "/" + new ShortCode(code).inPath();
        String location = team.post("/api/v1/links", fields("url", url, "code", code))
                .expect(201)
                .header("Location");

        assertThat(visitor.header("User-Agent", IPHONE).get(path).location()).isEqualTo(url);
        await().atMost(TIMEOUT)
                .until(() -> team.get(location + "/stats")
                                .expect(200)
                                .json()
                                .path("clicks")
                                .asInt()
                        == 1);
        team.delete(location).expect(204);
        awaitStatus(path, 410);
        team.post(location + "/restore", null).expect(200);
        awaitStatus(path, 302);
    }

    @Test
    void aTagWithAnyMarkCanBeNamedInAPath() {
        for (String tag : List.of("a/b", "a\\b", "a;b", "100%", "a//b", "a%2Fb")) {
            String code = team.shorten(url, "tags", List.of("a", tag));

            team.delete("/api/v1/tags/" + Http.encode(tag)).expect(202);

            await().atMost(TIMEOUT)
                    .until(() -> team.link(code).path("tags").toString().equals("[\"a\"]"));
        }
        team.delete("/api/v1/tags/a;b").expect(400);
        team.get("/api/v1/admin%2Fusers").expect(404);
    }

    @Test
    void caseIsIgnoredOnceNoCodesClash() {
        register();
        create("Sale").expect(201);
        create("sale").expect(201);
        create("Menu").expect(201);
        assertThat(ignoreCase(true).expect(409).text()).contains("Sale = sale").doesNotContain("Menu");
        onHost.get("/MENU").expect(404);

        team.delete("/api/v1/links/sale?domain=" + host).expect(204);
        assertThat(ignoreCase(true).expect(200).json().path("ignoreCase").asBoolean())
                .isTrue();

        await().atMost(TIMEOUT).until(() -> onHost.get("/MENU").status() == 302);
        assertThat(onHost.get("/SALE").location()).isEqualTo(url + "/Sale");
        create("menu").expect(409);
        assertThat(create("Käse").expect(201).json().path("code").asString()).isEqualTo("Käse");
        assertThat(onHost.get("/K%C3%84SE").location()).isEqualTo(url + "/K%C3%A4se");
        assertThat(create(null).expect(201).json().path("code").asString()).matches("[2-9a-hjkmnp-z]{8}");
        assertThat(team.get("/api/v1/links").json().path("items")).hasSize(4);

        ignoreCase(false).expect(200);
        await().atMost(TIMEOUT).until(() -> onHost.get("/MENU").status() == 404);
        create("menu").expect(201);
        team.delete("/api/v1/links/Menu?domain=" + host).expect(204);
        ignoreCase(true).expect(200);
        await().atMost(TIMEOUT)
                .until(() -> (url + "/menu").equals(onHost.get("/MENU").location()));
    }

    @Test
    void ofRacingSpellingsOneIsMade() {
        register();
        ignoreCase(true).expect(200);

        assertThat(List.of("race", "Race", "RACE", "rAce", "raCe", "racE").parallelStream()
                        .map(code -> create(code).status())
                        .toList())
                .containsOnly(201, 409)
                .containsOnlyOnce(201);
    }

    @Test
    void appLinksAreServedAsJson() {
        register();
        JsonNode apple = Http.JSON.readTree("{\"applinks\":{\"details\":[{\"appIDs\":[\"ABCDE12345.com.example\"]}]}}");
        JsonNode android = Http.JSON.readTree("[{\"include\":\"https://example.com/statements.json\"}]");

        api.patch(DOMAINS + "/" + host, fields("assetLinks", apple)).expect(400);
        api.patch(DOMAINS + "/" + host, fields("appleAppSiteAssociation", apple, "assetLinks", android))
                .expect(200);

        Response served = await().atMost(TIMEOUT)
                .until(() -> onHost.get("/.well-known/assetlinks.json"), answer -> answer.status() == 200);
        assertThat(served.json()).isEqualTo(android);
        assertThat(served.header("Content-Type")).isEqualTo("application/json");
        assertThat(onHost.get("/.well-known/apple-app-site-association").json()).isEqualTo(apple);
    }

    @Test
    void aGuardedLinksCardSpendsNothingAndHidesTheDestination() {
        String code = team.shorten(
                url,
                "maxClicks",
                1,
                "title",
                "Ana's prize",
                "forwardPath",
                true,
                "preview",
                Map.of("title", "You won"));

        String card = visitor.header("User-Agent", "WhatsApp/2.23.20.0 A")
                .get("/" + code)
                .expect(200)
                .text();

        assertThat(card).contains("og:title\" content=\"You won").doesNotContain("example.com", "prize");
        assertThat(visitor.header("User-Agent", IPHONE)
                        .get("/" + code + "/more")
                        .location())
                .isEqualTo(url + "/more");
    }

    @Test
    void groupsAndImportsChooseTheReadableAlphabet() {
        team.post("/api/v1/groups", fields("name", "print", "alphabet", "readable", "strategy", "pool"))
                .expect(201);
        Importer importer = new Importer(team);
        importer.run("url\n" + url, "alphabet=readable");

        assertThat(importer.export("").get(0).get("code")).matches("[2-9a-hjkmnp-z]{8}");
        assertThat(team.shorten(url, "group", "print")).matches("[2-9a-hjkmnp-z]{8}");
        assertThat(team.shorten(url, "group", "print", "alphabet", "standard")).hasSize(6);
    }

    private void register() {
        api.post(DOMAINS, fields("host", host)).expect(201);
        api.put(
                        DOMAINS + "/" + host + "/workspaces/"
                                + team.get("/api/v1/workspace")
                                        .json()
                                        .path("id")
                                        .asLong(),
                        null)
                .expect(200);
    }

    private Response ignoreCase(boolean ignore) {
        return api.patch(DOMAINS + "/" + host, fields("ignoreCase", ignore));
    }

    private Response create(String code) {
        return team.post("/api/v1/links", fields("url", url + "/" + code, "code", code, "domain", host));
    }
}
