package io.linkshard.system.fault;

import static io.linkshard.system.fault.Faults.TIMEOUT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.common.code.ShortCode;
import io.linkshard.local.server.MySqlAddress;
import io.linkshard.system.Http;
import io.linkshard.system.Response;
import io.linkshard.system.TestSql;
import io.linkshard.system.TestStack;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Links age in seconds here, and their history is in another database. */
class LifecycleIT {
    private static TestStack stack;
    private static TestSql history;
    private static Http api;

    @BeforeAll
    static void start() {
        stack = Faults.plan("lifecycle")
                .set("LINK_LIFECYCLE_ARCHIVE_AFTER", "0s")
                .set("LINK_LIFECYCLE_IDLE_AFTER", "1s")
                .set("LINK_LIFECYCLE_RETENTION", "1h")
                .set("LINK_CHANGE_LOG_RETENTION", "1s")
                .build();
        MySqlAddress main = stack.wiring().mysql();
        MySqlAddress other = main.withDatabase(main.database() + "_history");
        stack.sql().update("CREATE DATABASE " + other.database());
        history = new TestSql(other);
        stack.create().set("LINK_MYSQL_HISTORY_URL", other.url());
        stack.start();
        api = stack.api();
    }

    @AfterAll
    static void stop() {
        history.update("DROP DATABASE " + history.address().database());
        stack.close();
    }

    @Test
    void anIdleLinkRedirectsThroughEveryMoveToHistoryAndBack() {
        String code = api.shorten(
                "https://example.com/idle", "title", "Poster 😀", "tags", List.of("print"), "redirectStatus", 307);
        JsonNode before = api.link(code);

        for (int round = 0; round < 2; round++) {
            archive(code);
            assertThat(row(code).get("url")).isNull();
            assertThat(api.link(code)).isEqualTo(before);
            assertThat(coldVisit(code).expect(307).location()).isEqualTo("https://example.com/idle");
            assertThat(row(code)).containsEntry("tier", 0).containsEntry("title", "Poster 😀");
        }
        assertThat(api.link(code)).isEqualTo(before);
    }

    @Test
    void noVisitorSeesA404WhileLinksMove() {
        List<String> codes = IntStream.range(0, 40)
                .mapToObj(i -> api.shorten("https://example.com/moving/" + i))
                .toList();
        String archived = codes.stream()
                .map(code -> "(SELECT COUNT(*) FROM link_history_" + shard(code) + " WHERE code = '" + code + "')")
                .collect(Collectors.joining(" + "));
        CompletableFuture<?> moves =
                CompletableFuture.runAsync(() -> IntStream.range(0, 6).forEach(round -> {
                    codes.forEach(code -> update(code, "review_at = 1, updated_at = 1"));
                    Faults.runJob(stack, "lifecycle");
                }));

        while (!moves.isDone()) {
            codes.forEach(code -> coldVisit(code).expect(302));
        }

        moves.join();
        assertThat(history.number("SELECT " + archived)).isEqualTo(codes.size());
    }

    @Test
    void anExpiredLinkGoesToHistoryAndCanBeRenewed() {
        String code = api.shorten("https://example.com/renewed");
        api.patch("/api/v1/links/" + code, Map.of("expiresAt", Instant.now().toString()))
                .expect(200);
        archive(code);
        coldVisit(code).expect(410);
        assertThat(row(code)).containsEntry("tier", 1);

        api.patch("/api/v1/links/" + code, Http.fields("expiresAt", null)).expect(200);

        await().until(() -> "https://example.com/renewed"
                .equals(stack.visitor().head("/" + code).location()));
    }

    @Test
    void anExpiryWithAMistypedYearErasesNothing() {
        String code = api.shorten("https://example.com/mistyped", "title", "Kept");

        api.patch("/api/v1/links/" + code, Map.of("expiresAt", "2002-01-01T00:00:00Z"))
                .expect(200);
        archive(code);
        Faults.runJob(stack, "lifecycle");

        coldVisit(code).expect(410);
        assertThat(api.link(code).path("title").asString()).isEqualTo("Kept");
        api.patch("/api/v1/links/" + code, Http.fields("expiresAt", null)).expect(200);
        await().until(() -> "https://example.com/mistyped"
                .equals(stack.visitor().head("/" + code).location()));
    }

    @Test
    void aDeletedLinkComesBackWholeFromTheArchive() {
        String code = api.shorten(
                "https://example.com/whole",
                "title",
                "Poster 😀",
                "tags",
                List.of("print"),
                "externalId",
                "crm-1",
                "redirectStatus",
                307,
                "rules",
                List.of(Map.of("when", Map.of("country", List.of("DE")), "url", "https://example.com/de")));
        stack.visitor().get("/" + code).expect(307);
        ObjectNode before = (ObjectNode) await().atMost(TIMEOUT)
                .until(() -> api.link(code), link -> link.path("clicks").asInt() == 1);
        api.delete("/api/v1/links/" + code).expect(204);
        archive(code);
        coldVisit(code).expect(410);

        ObjectNode after = (ObjectNode)
                api.post("/api/v1/links/" + code + "/restore", null).expect(200).json();

        assertThat(after.remove(List.of("version", "updatedAt")))
                .isEqualTo(before.remove(List.of("version", "updatedAt")));
        assertThat(api.get("/api/v1/links/" + code + "/stats")
                        .json()
                        .findValue("clicks")
                        .asInt())
                .isEqualTo(1);
        await().until(() -> "https://example.com/whole"
                .equals(stack.visitor().head("/" + code).location()));
    }

    @Test
    void aLinkThatLostItsHistoryHoldsUpNoOther() {
        Http own = stack.newWorkspace();
        String sound = own.shorten("https://example.com/sound");
        String damaged = own.shorten("https://example.com/damaged", "tags", List.of("lost"));
        archive(damaged);
        history.update("DELETE FROM link_history_" + shard(damaged) + " WHERE code = ?", damaged);

        assertThat(own.get("/api/v1/links").expect(200).json().findValuesAsString("status"))
                .containsExactly("damaged", "active");
        assertThat(own.get("/api/v1/exports/links").expect(200).text()).contains(sound, damaged);
        String path = own.post(
                        "/api/v1/bulk-edits",
                        Map.of("filter", Map.of(), "patch", Map.of("url", "https://example.com/all")))
                .location();
        JsonNode edit = await().atMost(TIMEOUT)
                .until(
                        () -> own.get(path).json(),
                        state -> state.path("state").asString().equals("done"));
        assertThat(edit.path("changed").asInt()).isEqualTo(1);
        assertThat(edit.path("errors").findValuesAsString("code")).containsExactly(damaged);

        own.delete("/api/v1/links/" + damaged).expect(204);
        own.post("/api/v1/links/" + damaged + "/restore", null).expect(200);
        await().until(() -> coldVisit(damaged).status() == 503);
        await().until(() -> stack.visitor().get("/" + damaged).status() == 503);

        own.patch("/api/v1/links/" + damaged, Map.of("url", "https://example.com/mended"))
                .expect(200);
        assertThat(own.get("/api/v1/tags").json().path("items")).isEmpty();
        await().until(() -> "https://example.com/mended"
                .equals(stack.visitor().head("/" + damaged).location()));
    }

    @Test
    void aCodeIsNeverGivenOutAgainNotEvenWhenItsLinkIsForgotten() {
        String code = api.shorten("https://example.com/poster");
        api.delete("/api/v1/links/" + code).expect(204);
        archive(code);
        coldVisit(code).expect(410);
        api.post("/api/v1/links", Map.of("url", "https://example.com/stranger", "code", code))
                .expect(409);

        update(code, "deleted_at = deleted_at - 3600001, updated_at = updated_at - 3600001, review_at = 1");
        Faults.runJob(stack, "lifecycle");

        assertThat(row(code)).containsEntry("tier", 2).containsEntry("review_at", null);
        assertThat(history.number("SELECT COUNT(*) FROM link_history_" + shard(code) + " WHERE code = ?", code))
                .isZero();
        assertThat(stack.sql().number("SELECT COUNT(*) FROM link_change_" + shard(code) + " WHERE code = ?", code))
                .isZero();
        assertThat(stack.sql().number("SELECT COUNT(*) FROM link_index_" + shard(code) + " WHERE code = ?", code))
                .isZero();
        coldVisit(code).expect(404);
        api.post("/api/v1/links/" + code + "/restore", null).expect(404);
        api.post("/api/v1/links", Map.of("url", "https://example.com/stranger", "code", code))
                .expect(409);
        assertThat(api.shorten("https://example.com/poster")).isNotEqualTo(code);
        Faults.runJob(stack, "filter");
        assertThat(api.get("/api/v1/admin/links/" + code)
                        .json()
                        .at("/filter/mayHold")
                        .asBoolean(true))
                .isFalse();
    }

    @Test
    void aNodeThatSleptPastThePrunedLogDropsWhatItKnew() {
        String code = api.shorten("https://example.com/old");
        stack.visitor().head("/" + code).expect(302);
        stack.redirect().pause();
        try {
            api.patch("/api/v1/links/" + code, Map.of("url", "https://example.com/new"))
                    .expect(200);
            await().atMost(TIMEOUT).until(() -> {
                Faults.runJob(stack, "change-log");
                return stack.sql().number("SELECT COUNT(*) FROM change_log WHERE shard = ?", shard(code)) == 0;
            });
        } finally {
            stack.redirect().resume();
        }

        await().atMost(TIMEOUT)
                .until(() -> "https://example.com/new"
                        .equals(stack.visitor().head("/" + code).location()));
    }

    private static void archive(String code) {
        await().atMost(TIMEOUT).until(() -> {
            Faults.runJob(stack, "lifecycle");
            return row(code).get("tier").equals(1);
        });
    }

    /** A HEAD, which is no click and so leaves the link idle, answered from MySQL. */
    private static Response coldVisit(String code) {
        stack.redis().del(stack.keyPrefix() + ":{" + shard(code) + "}:0:" + code);
        return stack.visitor(1).head("/" + code);
    }

    private static Map<String, Object> row(String code) {
        return stack.sql()
                .rows("SELECT * FROM link_" + shard(code) + " WHERE code = ?", code)
                .get(0);
    }

    private static void update(String code, String assignments) {
        stack.sql()
                .update(
                        "UPDATE link_" + shard(code) + " SET " + assignments + " WHERE domain_id = 0 AND code = ?",
                        code);
    }

    private static int shard(String code) {
        return new ShortCode(code).shard();
    }
}
