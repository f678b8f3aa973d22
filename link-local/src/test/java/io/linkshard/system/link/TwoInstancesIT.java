package io.linkshard.system.link;

import static io.linkshard.system.Http.fields;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.local.service.Service;
import io.linkshard.system.Http;
import io.linkshard.system.Metrics;
import io.linkshard.system.TestSql;
import io.linkshard.system.TestStack;
import io.linkshard.system.TestUser;
import io.linkshard.system.UsesPair;
import java.net.URL;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Two create services, of which the one that runs jobs, here called the first, is killed at awkward moments. */
@UsesPair
class TwoInstancesIT {
    private static final String URL = "https://example.com/two/";

    private static TestStack stack;
    private static Http first;
    private static Http second;

    @BeforeAll
    static void start() {
        stack = TestStack.pair();
        first = new Http(stack.create(1).url()).key(stack.adminKey());
        second = stack.api();
    }

    /** Codes this short would clash by the dozen if they were drawn by chance. */
    @Test
    void poolCodesNeverOverlap() {
        int each = LinkSteps.SOAK ? 500_000 : 10_000;
        double before = clashes(stack.create(0)) + clashes(stack.create(1));

        List<List<String>> codes = LinkSteps.atOnce(
                2,
                i -> LinkSteps.create(
                        i == 0 ? first : second, each, n -> fields("url", URL, "strategy", "pool", "length", 4)));

        assertThat(codes.stream().flatMap(List::stream).distinct().count()).isEqualTo(2L * each);
        assertThat(clashes(stack.create(0)) + clashes(stack.create(1))).isEqualTo(before);
    }

    /**
     * Locks hold three pieces of work where they are when the kill comes: a batch that has stored its links and not its
     * answer, a create that has stored only its key, and a bulk edit in the middle of a step.
     */
    @Test
    void workThatIsKilledHalfwayIsFinishedOnce() throws SQLException {
        TestSql sql = stack.sql();
        sql.update("DELETE FROM idempotent_request");
        Map<String, Object> single = fields("url", URL + "single", "strategy", "random");
        Map<String, Object> batch = fields(
                "links",
                Stream.of("pool", "random", "hash")
                        .map(strategy -> fields("url", URL + "batch", "strategy", strategy, "reuse", false))
                        .toList());
        String oldest = LinkSteps.create(first, 3_000, i -> fields("url", URL + "bulk", "strategy", "pool"))
                .get(0);
        String edit;

        Connection row = sql.lock(
                "SELECT 1 FROM " + LinkSteps.table(oldest) + " WHERE domain_id = 0 AND code = '" + oldest + "'");
        try (row) {
            edit = LinkSteps.startBulkEdit(
                    first, "filter", fields("url", URL + "bulk"), "patch", fields("title", "mended"));
            await().atMost(LinkSteps.TIMEOUT)
                    .until(() -> second.get(edit).json().path("matched").asInt() == 2_000);

            Connection answer;
            Connection counters = sql.lock("SELECT 1 FROM shard_counter");
            try (counters) {
                sendInVain("batch", "/api/v1/batch", batch, 1);
                answer = sql.lock("SELECT 1 FROM idempotent_request");
            }
            try (answer) {
                await().until(() -> !sql.running("UPDATE idempotent_request").isEmpty());
                Connection countersAgain = sql.lock("SELECT 1 FROM shard_counter");
                try (countersAgain) {
                    sendInVain("single", "/api/v1/links", single, 2);
                    stack.create(1).kill();
                    // MySQL would go on with the dead service's statement once it had the lock.
                    sql.running("UPDATE idempotent_request").forEach(id -> sql.update("KILL " + id));
                    await().until(() -> sql.running("UPDATE idempotent_request").isEmpty());
                }
            }
        }
        assertThat(sql.number("SELECT COUNT(answer) FROM idempotent_request")).isZero();
        assertThat(LinkSteps.codes(second, "url=" + URL + "single")).isEmpty();
        List<String> stored = LinkSteps.codes(second, "url=" + URL + "batch");

        second.header("Idempotency-Key", "single").post("/api/v1/links", single).expect(201);
        List<JsonNode> items = LinkSteps.items(second.header("Idempotency-Key", "batch")
                .post("/api/v1/batch", batch)
                .expect(200)
                .json());
        stack.start();

        assertThat(LinkSteps.codes(second, "url=" + URL + "single")).hasSize(1);
        assertThat(LinkSteps.codes(second, "url=" + URL + "batch")).hasSize(3).isEqualTo(stored);
        assertThat(items)
                .allMatch(item -> item.path("status").asInt() == 201
                        && stored.contains(item.at("/link/code").asString()));
        assertThat(LinkSteps.awaitEnd(second, edit).path("state").asString()).isEqualTo("done");
        assertThat(LinkSteps.list(second, "limit=500&url=" + URL + "bulk"))
                .hasSize(3_000)
                .allMatch(link -> link.path("title").asString().equals("mended")
                        && link.path("version").asInt() == 2);
    }

    /** A lock on a link of the 31st shard holds the undo in the middle of a step when the kill comes. */
    @Test
    void aLargeBulkEditIsUndoneThroughAKill() throws SQLException {
        int count = LinkSteps.SOAK ? 100_000 : 10_000;
        Http api = second.key(TestUser.create(stack, "correct horse battery").key());
        List<String> codes =
                LinkSteps.create(api, count, i -> fields("url", URL + i, "strategy", "pool", "title", "Reader " + i));
        String edit =
                LinkSteps.startBulkEdit(api, "filter", Map.of(), "patch", fields("title", "Slip", "enabled", false));
        assertThat(LinkSteps.summary(LinkSteps.awaitEnd(api, edit))).isEqualTo("done " + count + " " + count + " 0");
        String editedSince = codes.get(7);
        api.patch("/api/v1/links/" + editedSince, fields("title", "Mine")).expect(200);
        String held = codes.stream()
                .filter(code -> LinkSteps.table(code).equals("link_30") && !code.equals(editedSince))
                .findAny()
                .orElseThrow();

        String undo;
        Connection row = stack.sql().lock("SELECT 1 FROM link_30 WHERE domain_id = 0 AND code = '" + held + "'");
        try (row) {
            undo = api.post(edit + "/undo", null).expect(202).location();
            await().atMost(LinkSteps.TIMEOUT)
                    .until(() -> !stack.sql()
                            .running("SELECT domain_id, code, version FROM link_30 ")
                            .isEmpty());
            stack.create(1).kill();
        }
        assertThat(api.get(undo).json().path("matched").asInt()).isBetween(1, count - 1);
        stack.start();

        JsonNode undone = LinkSteps.awaitEnd(api, undo);
        assertThat(LinkSteps.summary(undone)).isEqualTo("done " + count + " " + (count - 1) + " 1");
        assertThat(undone.path("errors").findValuesAsString("code")).containsExactly(editedSince);
        assertThat(api.link(editedSince).path("title").asString()).isEqualTo("Mine");
        AtomicInteger asBefore = new AtomicInteger();
        LinkSteps.forEachPage(
                api,
                "status=active&limit=500",
                page -> page.forEach(link -> {
                    assertThat(link.path("title").asString())
                            .isEqualTo(link.path("url").asString().replace(URL, "Reader "));
                    assertThat(link.path("version").asInt()).isEqualTo(3);
                    asBefore.incrementAndGet();
                }));
        assertThat(asBefore).hasValue(count - 1);
    }

    /** Returns when this many keys are stored. */
    private static void sendInVain(String key, String path, Object body, int keys) {
        var unused = CompletableFuture.runAsync(
                () -> first.header("Idempotency-Key", key).post(path, body), work -> new Thread(work).start());
        await().until(() -> stack.sql().number("SELECT COUNT(*) FROM idempotent_request") == keys);
    }

    private static double clashes(Service service) {
        return Metrics.of(service).value("link_code_clashes_total");
    }
}
