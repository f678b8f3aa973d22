package io.linkshard.system.clients;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.system.Http;
import io.linkshard.system.Response;
import io.linkshard.system.TestStack;
import io.linkshard.system.UsesShared;
import io.linkshard.system.imports.Importer;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What the tools of other shorteners send: YOURLS's API, multipart forms and requests from browsers. */
@UsesShared
class OtherApisIT {
    private static final String YOURLS = "/api/yourls/yourls-api.php";
    private static final String SHLINK = "/api/shlink/rest/v3";

    private final TestStack stack = TestStack.shared();
    private final Http owner = stack.newWorkspace();
    private final Http stranger = owner.key(null);
    private final String key = keyOf(owner, "editor");
    private final String code = "y" + UUID.randomUUID().toString().substring(0, 8);

    static String keyOf(Http workspace, String role) {
        return workspace
                .post("/api/v1/keys", Map.of("name", role, "role", role))
                .expect(201)
                .json()
                .path("apiKey")
                .asString();
    }

    @Test
    void aYourlsClientShortensExpandsAndCounts() {
        String title = "<Fish> & 薯条";
        JsonNode made = stranger.postForm(
                        YOURLS,
                        Map.of(
                                "signature",
                                key,
                                "format",
                                "json",
                                "action",
                                "shorturl",
                                "url",
                                "https://example.com/a?b=c&d",
                                "keyword",
                                code,
                                "title",
                                title))
                .expect(200)
                .json();
        String shortUrl = owner.link(code).path("shortUrl").asString();
        String simple = multipart(
                        stranger,
                        YOURLS,
                        "signature",
                        key,
                        "action",
                        "shorturl",
                        "format",
                        "simple",
                        "url",
                        "https://example.com/b",
                        "keyword",
                        "")
                .expect(200)
                .text();
        new Importer(owner).run("keyword,url,clicks\n" + code + "i,https://example.com/old,5000", "");

        assertThat(made.path("status").asString()).isEqualTo("success");
        assertThat(made.path("shorturl").asString()).isEqualTo(shortUrl);
        assertThat(yourls(key, "action=expand&format=simple&shorturl=" + Http.encode(simple))
                        .text())
                .isEqualTo("https://example.com/b");
        assertThat(yourls(key, "action=expand&shorturl=" + code).text())
                .contains(
                        "<root><keyword>" + code,
                        "<longurl>https://example.com/a?b=c&amp;d</",
                        "&lt;Fish&gt; &amp; 薯条");
        assertThat(json("action=url-stats&shorturl=" + code + "i")
                        .at("/link/clicks")
                        .asInt())
                .isEqualTo(5000);
        assertThat(json("action=db-stats").at("/db-stats/total_links").asInt()).isEqualTo(3);
        assertThat(json("action=stats&filter=last&start=1&limit=5")
                        .path("links")
                        .findValuesAsString("shorturl"))
                .containsExactly(simple, shortUrl);
        assertThat(json("action=version").path("version").asString()).startsWith("1.");
    }

    @Test
    void aYourlsClientIsRefusedInItsOwnTerms() {
        owner.shorten("https://example.com/taken", "code", code);
        String shorten = "format=json&action=shorturl&url=https://example.com/x";

        assertThat(yourls(key, shorten + "&keyword=" + code).expect(400).text()).contains("\"fail\"", "error:keyword");
        assertThat(yourls(key, "format=json&action=shorturl").expect(400).text())
                .contains("error:nourl");
        assertThat(yourls(key, "action=stats&filter=rand").expect(400).text()).contains("top, bottom, last");
        assertThat(yourls(key, "action=stats&limit=10001").expect(400).text()).contains("only the first");
        assertThat(yourls("0a1b", shorten + "&timestamp=1").expect(403).text()).contains("Timed signatures");
        yourls(key, "action=delete").expect(400);
    }

    @Test
    void bothApisKeepToTheKeysRoleAndWorkspace() {
        owner.shorten("https://example.com/mine", "code", code, "tags", List.of("t"));
        String viewerKey = keyOf(owner, "viewer");
        String outsiderKey = keyOf(stack.newWorkspace(), "owner");
        Http viewer = stranger.header("X-Api-Key", viewerKey);
        Http outsider = stranger.header("X-Api-Key", outsiderKey);
        String link = SHLINK + "/short-urls/" + code;
        String shorten = SHLINK + "/short-urls/shorten?format=txt&longUrl=https://example.com/x&apiKey=";

        yourls(viewerKey, "action=expand&shorturl=" + code).expect(200);
        yourls(viewerKey, "action=shorturl&url=https://example.com/x").expect(403);
        yourls(outsiderKey, "action=url-stats&shorturl=" + code).expect(404);
        yourls("", "action=version").expect(403);
        viewer.get(link).expect(200);
        assertThat(List.of(
                        viewer.post(SHLINK + "/short-urls", Map.of("longUrl", "https://example.com/x")),
                        viewer.patch(link, Map.of("title", "x")),
                        viewer.delete(link),
                        viewer.put(SHLINK + "/tags", Map.of("oldName", "t", "newName", "u")),
                        viewer.delete(SHLINK + "/tags?tags%5B%5D=t"),
                        stranger.get(shorten + viewerKey)))
                .allSatisfy(answer -> answer.expect(403));
        assertThat(List.of(
                        outsider.get(link),
                        outsider.get(link + "/visits"),
                        outsider.patch(link, Map.of()),
                        outsider.delete(link),
                        outsider.get(SHLINK + "/tags/t/visits")))
                .allSatisfy(answer -> answer.expect(404));
        for (String path : List.of(
                "short-urls", "short-urls/" + code, "tags", "tags/stats", "domains", "visits", "visits/non-orphan")) {
            assertThat(stranger.get(SHLINK + "/" + path).expect(401).text()).contains("missing-authentication");
        }
        stranger.get("/api/shlink/rest/health").expect(200);
        assertThat(stranger.get(shorten + key).expect(200).text()).startsWith(stack.baseUrl());
    }

    @Test
    void aKeyInAQueryStaysOutOfTheLog() throws IOException {
        URI server = URI.create(stranger.base());
        for (String url : List.of("https://example.com/a|b", "%zz")) {
            try (Socket socket = new Socket(server.getHost(), server.getPort())) {
                socket.setSoTimeout(60_000);
                String request = "GET " + YOURLS + "?signature=" + key + "&action=shorturl&url=" + url
                        + " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n";
                socket.getOutputStream().write(request.getBytes(UTF_8));

                assertThat(new String(socket.getInputStream().readNBytes(12), UTF_8))
                        .isEqualTo("HTTP/1.1 400");
            }
        }

        assertThat(Files.readString(stack.create().logFile())).isNotEmpty().doesNotContain(key);
    }

    @Test
    void createTakesAMultipartForm() {
        multipart(owner, "/create", "url", "https://example.com/shot", "code", code, "title", "截图")
                .expect(201);

        assertThat(owner.link(code).path("title").asString()).isEqualTo("截图");
        assertThat(multipart(owner, "/create", "uri", "x").expect(400).text()).contains("uri");
        multipart(owner, "/create", "url", "x".repeat(70_000)).expect(413);
        owner.header("Content-Type", "multipart/form-data")
                .post("/create", "url=x")
                .expect(400);
    }

    @Test
    void onlyAListedOriginMayCallFromABrowser() {
        String allowed = "Access-Control-Allow-Origin";
        Http preflight = stranger.header("Access-Control-Request-Method", "PATCH")
                .header("Access-Control-Request-Headers", "x-api-key");

        for (String path : List.of("/api/v1/links/a", SHLINK + "/short-urls/a", "/create")) {
            Response listed = preflight.header("Origin", TestStack.CORS_ORIGIN).send("OPTIONS", path, null);
            Response other = preflight.header("Origin", "https://other.example").send("OPTIONS", path, null);

            assertThat(listed.expect(200).header(allowed)).isEqualTo(TestStack.CORS_ORIGIN);
            assertThat(listed.header("Access-Control-Allow-Credentials")).isNull();
            assertThat(other.header(allowed)).isNull();
        }
        Http page = stranger.header("Origin", TestStack.CORS_ORIGIN);
        assertThat(page.get("/api/v1/links").expect(401).header(allowed)).isEqualTo(TestStack.CORS_ORIGIN);
        assertThat(page.get("/console/sign-in").header(allowed)).isNull();
        owner.header("Origin", "moz-extension://x").get("/api/v1/links").expect(200);
    }

    private Response yourls(String signature, String query) {
        return stranger.get(YOURLS + "?signature=" + signature + "&" + query);
    }

    private JsonNode json(String query) {
        return yourls(key, "format=json&" + query).expect(200).json();
    }

    private static Response multipart(Http client, String path, Object... namesAndValues) {
        StringBuilder body = new StringBuilder();
        Http.fields(namesAndValues)
                .forEach((name, value) -> body.append(
                        "--cut\r\nContent-Disposition: form-data; name=\"" + name + "\"\r\n\r\n" + value + "\r\n"));
        return client.header("Content-Type", "multipart/form-data; boundary=cut")
                .post(path, body + "--cut--\r\n");
    }
}
