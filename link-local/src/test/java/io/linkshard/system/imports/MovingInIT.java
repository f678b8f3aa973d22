package io.linkshard.system.imports;

import static io.linkshard.system.imports.Importer.counts;
import static io.linkshard.system.imports.Importer.recipients;
import static io.linkshard.system.imports.Importer.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.local.process.Programs;
import io.linkshard.system.Http;
import io.linkshard.system.TestSql;
import io.linkshard.system.TestStack;
import io.linkshard.system.UsesPair;
import io.linkshard.system.UsesShared;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Imports into another installation, in which one instance takes the files and another makes the links. */
@UsesPair
@UsesShared
class MovingInIT {
    private static TestStack stack;

    @BeforeAll
    static void start() {
        stack = TestStack.pair();
    }

    @Test
    void everyCaseGivesItsLinks() throws IOException {
        Importer importer = new Importer(stack.newWorkspace());
        JsonNode cases = Http.JSON.readTree(resource("expected.json"));
        Map<String, Long> ids = new HashMap<>();
        for (String name : cases.propertyNames()) {
            ids.put(name, importer.start(resource(name), ""));
        }

        assertThat(ids).hasSize(15).allSatisfy((name, id) -> {
            JsonNode status = importer.ended(id);
            List<JsonNode> links = importer.api()
                    .get("/api/v1/links?import=" + id)
                    .json()
                    .path("items")
                    .valueStream()
                    .toList();
            JsonNode expected = cases.path(name);
            assertThat(status.path("errors").findValues("row")).containsExactlyElementsOf(expected.path("failedRows"));
            assertThat(links).hasSameSizeAs(expected.path("links"));
            for (JsonNode wanted : expected.path("links")) {
                assertThat(links).as("%s in %s", wanted, name).anySatisfy(link -> {
                    wanted.forEachEntry(
                            (field, value) -> assertThat(link.path(field)).isEqualTo(value));
                    assertThat(link.path("clicks").asInt()).isZero();
                    assertThat(stack.visitor()
                                    .head(URI.create(link.path("shortUrl").asString())
                                            .getRawPath())
                                    .location())
                            .isEqualTo(wanted.path("url").asString());
                });
            }
        });
    }

    @Test
    void whatMysqldumpMakesOfYourlsBringsLinksAndClicks() throws IOException {
        String title = "It's a \\ \"title\"; -- ),( 🎉\nover two lines";
        Importer importer = new Importer(stack.newWorkspace());

        JsonNode done = importer.run(dumpOfYourls(title), "");

        assertThat(counts(done)).containsExactly(1, 0, 0);
        assertThat(done.at("/history/added").asInt()).isEqualTo(2);
        assertThat(importer.api().link("from-dump").path("title").asString()).isEqualTo(title);
        String period = "from=2021-03-01&to=2021-03-31";
        assertThat(importer.api()
                        .get("/api/v1/stats?" + period)
                        .json()
                        .path("clicks")
                        .asInt())
                .isEqualTo(2);
        assertThat(importer.api()
                        .get("/api/v1/usage?from=2021-03&to=2021-03")
                        .expect(200)
                        .json()
                        .findValues("clicks"))
                .allMatch(clicks -> clicks.asInt() == 0);
    }

    @Test
    void anExportBringsEveryOptionAlong() {
        TestStack old = TestStack.shared();
        Http before = old.newWorkspace();
        String url = "https://example.com/a?b=c,d";
        List<String> codes = List.of(
                before.shorten(
                        url,
                        "title",
                        "=1+1",
                        "externalId",
                        "+4915112345",
                        "tags",
                        List.of("a,b", "-c"),
                        "group",
                        "@home"),
                before.shorten(
                        url,
                        "title",
                        " '=双十一 \"x\"\r\ny ",
                        "redirectStatus",
                        308,
                        "forwardQuery",
                        true,
                        "enabled",
                        false),
                before.shorten(
                        url,
                        "startsAt",
                        "2090-01-01T00:00:00.123Z",
                        "expiresAt",
                        "2091-01-01T00:00:00Z",
                        "fallbackUrl",
                        "mailto:a@example.com",
                        "confirm",
                        true),
                before.shorten(
                        url,
                        "rules",
                        List.of(Map.of(
                                "url",
                                "https://example.com/de",
                                "when",
                                Map.of(
                                        "country",
                                        List.of("DE"),
                                        "query",
                                        Map.of("k", "v"),
                                        "from",
                                        "2030-01-01T00:00:00Z"))),
                        "variants",
                        List.of(Map.of("url", "https://example.com/v", "weight", 3))),
                before.shorten(url, "password", "open sesame"),
                before.shorten(url, "maxClicks", 2));
        String locked = "/" + codes.get(4);
        String limited = "/" + codes.get(5);
        old.visitor().header("User-Agent", "curl/8.5.0").get(limited).expect(302);
        await().atMost(Duration.ofSeconds(60))
                .until(() -> before.link(codes.get(5)).path("clicks").asInt() == 1);
        Http viewer = before.key(before.post("/api/v1/keys", Map.of("name", "look", "role", "viewer"))
                .json()
                .path("apiKey")
                .asString());
        Importer importer = new Importer(stack.newWorkspace());

        JsonNode withoutHashes =
                importer.run(viewer.get("/api/v1/exports/links").expect(200).bytes(), "");
        JsonNode whole =
                importer.run(before.get("/api/v1/exports/links").expect(200).bytes(), "");

        assertThat(counts(withoutHashes)).as("%s", withoutHashes).containsExactly(5, 0, 1);
        assertThat(counts(whole)).containsExactly(1, 5, 0);
        for (String code : codes) {
            assertThat(options(importer.api().link(code))).isEqualTo(options(before.link(code)));
        }
        assertThat(importer.api().link(codes.get(5)).path("importedClicks").asInt())
                .isOne();
        Http visitor = stack.visitor().header("User-Agent", "curl/8.5.0");
        assertThat(visitor.get(locked).location()).isNull();
        assertThat(visitor.postForm(locked, Map.of("password", "open sesame")).location())
                .isEqualTo(url);
        visitor.get(limited).expect(302);
        visitor.get(limited).expect(410);
    }

    @Test
    void anImportOutlivesTheInstanceThatWorksOnIt() {
        Importer importer = new Importer(stack.api());
        long id = importer.start(recipients(15_000), "strategy=pool");
        await().atMost(Duration.ofSeconds(60))
                .pollInterval(Duration.ofMillis(20))
                .until(() -> importer.status(id).path("processed").asInt() > 0);

        stack.create(1).kill();
        assertThat(stack.sql().number("SELECT next_row FROM import_job WHERE id = ?", id))
                .isLessThan(15_000);
        // As if the kill had come between making the last batch's links and counting them, and half a minute ago.
        stack.sql()
                .update("UPDATE import_job SET next_row = next_row - 1000, created = created - 1000 WHERE id = ?", id);
        stack.sql().update("UPDATE shedlock SET lock_until = locked_at");
        stack.start();
        JsonNode done = importer.ended(id);

        assertThat(counts(done)).containsExactly(15_000, 0, 0);
        assertThat(urls(importer.export("import=" + id))).hasSize(15_000).isEqualTo(urls(rows(importer.result(done))));
    }

    private static byte[] dumpOfYourls(String title) throws IOException {
        TestSql sql = stack.sql();
        Path file = stack.directory().root().resolve("yourls.sql");
        try {
            sql.update("""
                    CREATE TABLE yourls_url (keyword VARCHAR(100) PRIMARY KEY, url TEXT, title TEXT,
                    timestamp TIMESTAMP DEFAULT CURRENT_TIMESTAMP, ip VARCHAR(41), clicks INT UNSIGNED) CHARSET utf8mb4""");
            sql.update("""
                    CREATE TABLE yourls_log (click_id INT AUTO_INCREMENT PRIMARY KEY, click_time DATETIME, shorturl VARBINARY(100),
                    referrer TEXT, user_agent TEXT, ip_address VARCHAR(41), country_code CHAR(2), KEY (shorturl))""");
            sql.update(
                    "INSERT INTO yourls_url VALUES ('from-dump', 'https://example.com/a', ?, NOW(), '192.0.2.1', 2)",
                    title);
            for (String day : List.of("2021-03-04", "2021-03-05")) {
                sql.update(
                        "INSERT INTO yourls_log VALUES (NULL, ?, 'from-dump', 'direct', 'curl/8.5.0', '192.0.2.1', 'DE')",
                        day);
            }
            Programs.run(List.of(
                    Programs.require("mysqldump", "mariadb-dump").toString(),
                    "--no-defaults",
                    "--no-tablespaces",
                    "--single-transaction",
                    "--default-character-set=utf8mb4",
                    "--host=" + sql.address().host(),
                    "--port=" + sql.address().port(),
                    "--user=" + sql.address().username(),
                    "--password=" + sql.address().password(),
                    "--result-file=" + file,
                    sql.address().database(),
                    "yourls_log",
                    "yourls_url"));
            return Files.readAllBytes(file);
        } finally {
            sql.update("DROP TABLE IF EXISTS yourls_url, yourls_log");
        }
    }

    private static List<String> urls(List<Map<String, String>> rows) {
        return rows.stream().map(row -> row.get("shortUrl")).sorted().toList();
    }

    private static JsonNode options(JsonNode link) {
        return ((ObjectNode) link)
                .remove(List.of(
                        "domain",
                        "shortUrl",
                        "clicks",
                        "importedClicks",
                        "firstClickAt",
                        "lastClickAt",
                        "createdBy",
                        "updatedAt"));
    }

    private static byte[] resource(String name) throws IOException {
        try (InputStream in = MovingInIT.class.getResourceAsStream("/cases/import/" + name)) {
            return in.readAllBytes();
        }
    }
}
