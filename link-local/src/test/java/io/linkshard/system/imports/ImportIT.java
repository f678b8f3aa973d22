package io.linkshard.system.imports;

import static io.linkshard.system.imports.Importer.codeOf;
import static io.linkshard.system.imports.Importer.counts;
import static io.linkshard.system.imports.Importer.recipients;
import static io.linkshard.system.imports.Importer.rows;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.common.code.ShortCode;
import io.linkshard.system.Http;
import io.linkshard.system.Response;
import io.linkshard.system.TestStack;
import io.linkshard.system.TestUser;
import io.linkshard.system.UsesShared;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.Charset;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

@UsesShared
class ImportIT {
    private final TestStack stack = TestStack.shared();
    private final Http api = stack.newWorkspace();
    private final Importer importer = new Importer(api);
    private final String unique =
            "i" + Long.toHexString(ThreadLocalRandom.current().nextLong());

    @Test
    void aCampaignRunsFromTheListToTheLastLink() {
        JsonNode done = importer.run(recipients(30), "personal=true&tags=spring&group=Draw&maxClicks=3");
        List<Map<String, String>> result = rows(importer.result(done));

        assertThat(counts(done)).containsExactly(30, 0, 0);
        assertThat(result.get(0).keySet()).containsExactly("Name", "Recipient", "URL", "shortUrl", "error");
        assertThat(result)
                .extracting(row -> row.get("Recipient"))
                .startsWith("r0", "r1", "r2")
                .endsWith("r29");
        assertThat(result).extracting(Importer::codeOf).doesNotHaveDuplicates().allMatch(code -> code.length() == 12);

        Http visitor = stack.visitor().header("User-Agent", "curl/8.5.0");
        Stream.of(4, 17).forEach(i -> visitor.get("/" + codeOf(result.get(i))).expect(302));
        long id = done.path("id").asLong();
        await().atMost(Duration.ofSeconds(60))
                .pollInterval(Duration.ofMillis(500))
                .untilAsserted(() -> assertThat(importer.export("clicked=true&import=" + id))
                        .extracting(row -> String.join(
                                " ", row.get("externalId"), row.get("group"), row.get("tags"), row.get("maxClicks")))
                        .containsExactlyInAnyOrder("r4 Draw spring 3", "r17 Draw spring 3"));

        api.post(
                        "/api/v1/bulk-edits",
                        Map.of("filter", Map.of("import", id, "clicked", false), "patch", Map.of("enabled", false)))
                .expect(202);
        await().atMost(Duration.ofSeconds(60))
                .pollInterval(Duration.ofMillis(500))
                .untilAsserted(
                        () -> assertThat(importer.export("status=disabled")).hasSize(28));
        await().untilAsserted(() -> visitor.get("/" + codeOf(result.get(5))).expect(410));
        visitor.get("/" + codeOf(result.get(4))).expect(302);
    }

    @ParameterizedTest
    @ValueSource(strings = {"personal=true", "strategy=pool"})
    void theSameRowsInAnotherSavingMakeNothingTwice(String options) {
        String file = recipients(1_100);
        JsonNode first = importer.run(file, options);
        JsonNode second = importer.run(file.replace(',', ';').getBytes(Charset.forName("UTF-16")), options);

        assertThat(counts(first)).containsExactly(1_100, 0, 0);
        assertThat(counts(second)).containsExactly(0, 1_100, 0);
        assertThat(importer.result(second).text())
                .isEqualTo(importer.result(first).text());
    }

    @Test
    void aMendedResultKeepsTheLinksItHas() {
        JsonNode first = importer.run(recipients(3) + "Late,r3,to do\n", "personal=true");
        String mended = importer.result(first).text().replace(",to do,", ",https://example.com/draw,");

        JsonNode second = importer.run(mended, "personal=true");

        assertThat(counts(second)).containsExactly(1, 3, 0);
        assertThat(rows(importer.result(second)).subList(0, 3))
                .isEqualTo(rows(importer.result(first)).subList(0, 3));
    }

    @Test
    void aDryRunMakesNothingAndForeseesTheRealOne() {
        api.shorten("https://example.com/mine", "code", unique + "-mine");
        stack.api().shorten("https://example.com/theirs", "code", unique + "-theirs");
        String file = """
                url,code,title
                https://example.com/mine,%1$s-mine,Another title
                https://example.com/theirs,%1$s-theirs,
                https://example.com/other,%1$s-mine,
                https://example.com/new,%1$s-new,=1+1
                https://example.com/clash,%1$s-new,
                https://example.com/twice,,
                https://example.com/twice,,
                javascript:alert(1),,
                """.formatted(unique);

        JsonNode dry = importer.run(file, "dryRun=true&group=Fresh");

        assertThat(importer.export("")).hasSize(1);
        api.get("/api/v1/groups/Fresh").expect(404);
        assertThat(rows(importer.result(dry)))
                .allMatch(row -> row.get("shortUrl").isEmpty());

        JsonNode real = importer.run(file, "group=Fresh");

        for (JsonNode status : List.of(dry, real)) {
            assertThat(counts(status)).containsExactly(2, 2, 4);
            assertThat(status.path("errors")
                            .valueStream()
                            .map(error -> error.path("row").asInt()))
                    .containsExactly(3, 4, 6, 9);
        }
        assertThat(api.link(unique + "-mine").path("version").asInt()).isOne();
        List<Map<String, String>> result = rows(importer.result(real));
        assertThat(result.get(1).get("error")).contains("is taken");
        assertThat(result.get(3).get("title")).isEqualTo("'=1+1");
    }

    @Test
    void aCancelledImportKeepsItsLinksAndHoldsUpNoOther() {
        String file = recipients(100_000);
        long id = importer.start(file, "personal=true");
        await().atMost(Duration.ofSeconds(60))
                .until(() -> importer.status(id).path("processed").asInt() > 0);

        importer.run("https://example.com/" + unique, "");
        api.get("/api/v1/imports/" + id + "/result").expect(409);
        api.post("/api/v1/imports/" + id + "/cancel", null).expect(200);
        JsonNode cancelled = importer.ended(id);

        int created = cancelled.path("created").asInt();
        assertThat(cancelled.path("state").asString()).isEqualTo("cancelled");
        assertThat(importer.export("import=" + id)).hasSize(created);
        List<Map<String, String>> result = rows(importer.result(cancelled));
        assertThat(result.size()).isEqualTo(100_000);
        assertThat(result.get(created - 1).get("shortUrl")).startsWith(stack.baseUrl());
        assertThat(result.get(created).get("error")).contains("ended before this row");
    }

    @Test
    void linksStayOnTheirOwnDomainWhereTheWorkspaceHasIt() {
        String workspace =
                api.get("/api/v1/workspace").expect(200).json().path("id").asString();
        for (String host : List.of(unique + ".own.test", unique + ".asked.test")) {
            stack.api().post("/api/v1/admin/domains", Map.of("host", host)).expect(201);
            stack.api().put("/api/v1/admin/domains/" + host + "/workspaces/" + workspace, null);
        }

        JsonNode done = importer.run(
                "Link,Custom Link,Destination URL\nbit.ly/a1,https://" + unique
                        + ".own.test/sale,https://example.com/s",
                "domain=" + unique + ".asked.test");

        assertThat(rows(importer.result(done)).get(0).get("shortUrl"))
                .isEqualTo("https://%1$s.asked.test/a1 https://%1$s.own.test/sale".formatted(unique));
        assertThat(done.path("notes").toString()).contains("bit.ly");
        stack.visitor().header("Host", unique + ".own.test").get("/sale").expect(302);
    }

    @Test
    void anAmbiguousFileIsRefusedUntilAFormFieldSettlesIt() {
        String file = "url,created\nhttps://example.com/d,03/04/2025";
        JsonNode problem = importer.send(file, "").expect(400).json();
        JsonNode preview = api.post("/api/v1/imports/preview", file).expect(200).json();

        assertThat(problem.at("/errors/0/field").asString()).isEqualTo("dateOrder");
        assertThat(preview.at("/questions/0/choices").toString()).isEqualTo("[\"dmy\",\"mdy\"]");
        assertThat(preview.at("/columns/1/field").asString()).isEqualTo("createdAt");
        assertThat(importer.send(file, "dateOrder=dmy&length=1").expect(400).text())
                .contains("length");
        assertThat(api.get("/api/v1/imports").json().path("items")).isEmpty();

        String form = """
                --b
                Content-Disposition: form-data; name="file"; filename="链接.csv"

                %s
                --b
                Content-Disposition: form-data; name="dateOrder"

                dmy
                --b--
                """.formatted(file).replace("\n", "\r\n");
        Http browser =
                api.header("Content-Type", "multipart/form-data; boundary=b").header("Idempotency-Key", "k");
        long id = browser.post("/api/v1/imports", form)
                .expect(202)
                .json()
                .path("id")
                .asLong();

        assertThat(importer.ended(id).path("name").asString()).isEqualTo("链接.csv");
        assertThat(importer.export("").get(0).get("createdAt")).isEqualTo("2025-04-03T00:00:00Z");
        assertThat(browser.post("/api/v1/imports", form).json().path("id").asLong())
                .isEqualTo(id);
        browser.post("/api/v1/imports", form.replace("dmy", "mdy")).expect(422);
        browser.post("/api/v1/imports", form.substring(0, 90)).expect(400);
    }

    @Test
    void anImportIsItsWorkspacesAloneAndItsRowsAreErasedInTime() {
        long id = importer.run(recipients(2), "").path("id").asLong();
        String path = "/api/v1/imports/" + id;
        Http stranger = stack.newWorkspace();
        stranger.get(path).expect(404);
        stranger.get(path + "/result").expect(404);
        stranger.post(path + "/cancel", null).expect(404);
        assertThat(new Importer(stranger).export("import=" + id)).isEmpty();

        stack.sql().update("UPDATE import_job SET erase_at = 1 WHERE id = ?", id);
        stack.api().post("/api/v1/admin/jobs/import-sweep/run", null);

        await().atMost(Duration.ofSeconds(60))
                .until(() -> stack.sql().number("SELECT COUNT(*) FROM import_batch WHERE import_id = ?", id) == 0);
        assertThat(api.get(path + "/result").expect(404).text()).contains("erased");
        assertThat(counts(importer.status(id))).containsExactly(2, 0, 0);
    }

    @Test
    void aFilePastTheLimitIsRefusedBeforeItIsSent() throws IOException {
        URI address = URI.create(api.base());
        try (Socket socket = new Socket(address.getHost(), address.getPort())) {
            socket.setSoTimeout(30_000);
            socket.getOutputStream()
                    .write(("POST /api/v1/imports HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer "
                                    + stack.adminKey() + "\r\nContent-Length: " + ((1L << 30) + 1) + "\r\n\r\n")
                            .getBytes(UTF_8));

            assertThat(new String(socket.getInputStream().readNBytes(12), UTF_8))
                    .isEqualTo("HTTP/1.1 413");
        }
    }

    @Test
    void oldCodesSurviveANamedDestinationAndJsonMakesNothing() {
        importer.run("Link,Destination URL\nbit.ly/" + unique + ",https://example.com/old", "urlColumn=B");

        api.link(unique);
        assertThat(importer.send("[\n\"https://example.com/a\",\n\"https://example.com/b\"\n]", "urlColumn=A")
                        .expect(400)
                        .text())
                .contains("is JSON");
    }

    @Test
    void noRecipientGetsADeadLink() {
        // In this zone it is about noon, so today lasts as long as the test.
        ZoneOffset zone = ZoneOffset.ofHours(12 - LocalTime.now(ZoneOffset.UTC).getHour());
        String file = "Recipient,Valid until\nlate,2020-01-31\ntoday," + LocalDate.now(zone);
        String options = "personal=true&url=https://example.com/draw&tz=" + Http.encode(zone.getId());

        assertThat(counts(importer.run(file, options + "&dryRun=true"))).containsExactly(1, 0, 1);
        List<Map<String, String>> result = rows(importer.result(importer.run(file, options)));

        assertThat(result.get(0).get("shortUrl")).isEmpty();
        assertThat(result.get(0).get("error")).contains("expiresAt must be in the future");
        stack.visitor().get("/" + codeOf(result.get(1))).expect(302);
        JsonNode moved = importer.run("url,code,expires\nhttps://example.com/old," + unique + ",2020-01-31", "");
        assertThat(counts(moved)).containsExactly(1, 0, 0);
        assertThat(moved.path("notes").toString()).contains("already expired", "Rows: 2");
    }

    @Test
    void anImportOfTheFirstReleaseFinishesAsItBeganAndMakesNothingTwice() {
        String file = "url,expires\nhttps://example.com/past,2020-01-31\nhttps://example.com/future,2090-01-31";
        long id = importer.run(file, "dryRun=true").path("id").asLong();
        // The first release stored the same row, without these two flags.
        stack.sql()
                .update(
                        "UPDATE import_job SET plan = JSON_REMOVE(plan, '$.endOfDay', '$.strict'), dry_run = FALSE,"
                                + " state = 'running', next_row = 0, created = 0, failed = 0 WHERE id = ?",
                        id);
        stack.api().post("/api/v1/admin/jobs/imports/run", null);
        JsonNode first = importer.ended(id);

        JsonNode again = importer.run(file, "");

        assertThat(counts(first)).containsExactly(2, 0, 0);
        assertThat(counts(again)).containsExactly(0, 2, 0);
        assertThat(rows(importer.result(again))).isEqualTo(rows(importer.result(first)));
        assertThat(api.link(codeOf(rows(importer.result(first)).get(1)))
                        .path("expiresAt")
                        .asString())
                .isEqualTo("2090-01-31T00:00:00Z");
    }

    @ParameterizedTest
    @ValueSource(strings = {"banned", "removed", "viewer"})
    void anImportStopsOnceItsUserMayNotEdit(String fate) throws SQLException {
        String password = "correct horse battery";
        TestUser user = TestUser.create(stack, password);
        api.post("/api/v1/members", Map.of("username", user.username(), "role", "editor"))
                .expect(201);
        long workspace = api.get("/api/v1/workspace").json().path("id").asLong();
        String key = api.key(null)
                .post(
                        "/api/v1/sign-in",
                        Map.of("username", user.username(), "password", password, "workspaceId", workspace))
                .expect(201)
                .json()
                .path("apiKey")
                .asString();
        long id = new Importer(api.key(key)).start(recipients(10_000), "personal=true");

        // The import cannot get past its current batch until the user has lost the right.
        try (var unused = stack.sql().lock("SELECT id FROM import_job WHERE id = " + id)) {
            String member = "/api/v1/members/" + user.username();
            Response changed = switch (fate) {
                case "banned" ->
                    stack.api().post("/api/v1/admin/bans/users", Map.of("username", user.username(), "reason", "Spam"));
                case "removed" -> api.delete(member);
                default -> api.patch(member, Map.of("role", "viewer"));
            };
            assertThat(changed.status()).isBetween(200, 204);
        }
        JsonNode stopped = importer.ended(id);

        assertThat(stopped.path("state").asString()).isEqualTo("failed");
        assertThat(stopped.path("failure").asString()).startsWith("The import was stopped.");
        assertThat(stopped.path("processed").asInt()).isLessThan(10_000);
    }

    @Test
    void anExportShowsTheTrashAndDamagedLinks() {
        String deleted = api.shorten("https://example.com/deleted");
        String damaged = api.shorten("https://example.com/damaged");
        api.delete("/api/v1/links/" + deleted).expect(204);
        // Archived, with no row in the history table.
        stack.sql()
                .update(
                        "UPDATE link_" + new ShortCode(damaged).shard() + " SET tier = 1, url = NULL WHERE code = ?",
                        damaged);

        assertThat(importer.export("status=deleted"))
                .extracting(row -> row.get("url") + " " + row.get("status"))
                .containsExactly("https://example.com/deleted deleted");
        assertThat(importer.export(""))
                .extracting(row -> row.get("code") + " " + row.get("status"))
                .containsExactly(damaged + " damaged");
    }
}
