package io.linkshard.system.stats;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.common.code.Shards;
import io.linkshard.local.process.Ports;
import io.linkshard.local.server.ClickHouseServer;
import io.linkshard.system.Http;
import io.linkshard.system.Metrics;
import io.linkshard.system.Response;
import io.linkshard.system.TestOrder;
import io.linkshard.system.TestStack;
import java.net.URI;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import tools.jackson.databind.JsonNode;

/** An installation switches ClickHouse on, lives through crashes, and goes on with clicks that MySQL no longer has. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Order(TestOrder.LONG)
class ClickHouseIT {
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    /** It excludes nothing, and makes a report read the click log. */
    private static final String FILTERED = "country.not=AQ";

    private static final String ANN = "ann-4711";
    private static final String OFFICE = "10.1.1.0";

    private static final List<Map<String, Object>> ledger = new ArrayList<>();
    private static final List<String> codes = new ArrayList<>();
    private static TestStack stack;
    private static ClickHouseServer clickHouse;
    private static ClickPublisher publisher;
    private static ClickPublisher.Owner owner;
    private static Http api;
    private static Instant old;
    private static String anns;
    private static String annsClick;

    @BeforeAll
    static void startWithoutIt() {
        stack = TestStack.plan("clickhouse").build();
        clickHouse = stack.add(new ClickHouseServer("clickhouse", stack.directory(), Ports.free()));
        stack.start();
        api = stack.api();
        old = Instant.now().minus(Duration.ofDays(20)).truncatedTo(ChronoUnit.DAYS);
        IntStream.range(0, 20).forEach(i -> codes.add(api.shorten("https://example.com/" + i)));
        anns = api.shorten("https://example.com/?utm_content=" + ANN, "externalId", ANN);
        owner = ClickPublisher.Owner.of(stack.sql(), anns);
        publisher = new ClickPublisher(stack);
    }

    @AfterAll
    static void stop() {
        publisher.close();
        stack.close();
    }

    @Test
    @Order(1)
    void switchingOnCopiesWhatMySqlHas() {
        for (int i = 0; i < 1500; i++) {
            send(codes.get(i % codes.size()), old.plusSeconds(120L * i), Map.of("address", "10.2.2.0"));
        }
        // Ann's link is opened by her office's gateway, then by her, and then by the gateway again.
        Map<String, String> utm = Map.of("content", ANN);
        send(anns, old.plusSeconds(60), Map.of("address", OFFICE, "utm", utm));
        annsClick = send(anns, old.plusSeconds(600), Map.of("address", "10.3.3.0", "utm", utm, "country", "SE"));
        send(anns, old.plus(Duration.ofDays(1)), Map.of("address", OFFICE, "utm", utm));
        awaitLedger();
        stack.create().set(clickHouse.forCreate());
        crashConsumer();
        await().atMost(PATIENCE).until(() -> Metrics.of(stack.create()).value("link_clickhouse_ready") == 1);
        awaitLedger();
        assertThat(inClickHouse("SELECT count() FROM linkshard.clicks FINAL")).isEqualTo(ledger.size());
    }

    @Test
    @Order(2)
    void whileItIsDownOnlyWhatNeedsItFailsAndItThenCatchesUp() {
        sendRecent(3000);
        await().atMost(PATIENCE)
                .pollInterval(Duration.ofMillis(20))
                .until(() -> stack.sql().number("SELECT COUNT(*) FROM click_feed") > 0);
        clickHouse.kill();
        Instant killed = Instant.now();
        sendRecent(500);
        ClickPublisher.awaitCounted(api, PATIENCE);
        assertThat(stats("").path("clicks").asInt()).isEqualTo(ledger.size());
        assertThat(api.get("/api/v1/stats?" + FILTERED).expect(503).text()).contains("ClickHouse");
        api.get("/api/v1/links/" + anns + "/clicks").expect(503);
        api.get("/api/v1/stats/clicks").expect(503);
        stack.visitor().head("/" + api.shorten("https://example.com/meanwhile")).expect(302);
        convert("recent", "code", codes.get(0));

        // With the job kept away, ClickHouse answers with what it has, and says how far that goes.
        try (Connection held = stack.sql().lock("SELECT 1 FROM click_copy")) {
            clickHouse.start();
            JsonNode behind = await().atMost(PATIENCE)
                    .ignoreExceptionsInstanceOf(AssertionError.class)
                    .until(() -> stats(FILTERED), report -> true);
            assertThat(Instant.parse(behind.path("countedUntil").asString())).isBefore(killed);
            held.rollback();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
        awaitLedger();
    }

    @Test
    @Order(3)
    void eachClickCountsOnceOnBothStoresAfterTheConsumerIsKilledAndAllIsSentAgain() {
        long before = ledger.size();
        sendRecent(6000);
        ledger.forEach(publisher::send);
        await().atMost(PATIENCE)
                .pollInterval(Duration.ofMillis(20))
                .until(() -> stack.sql().number("SELECT SUM(clicks) FROM click_usage") > before);
        crashConsumer();
        awaitLedger();
        assertThat(inMySql()).isEqualTo(ledger.size());
        assertThat(inClickHouse("SELECT count() FROM linkshard.clicks FINAL")).isEqualTo(ledger.size());
    }

    @Test
    @Order(4)
    void mySqlGivesUpTheOldClicksAndNoAnswerChanges() {
        trimMySql();
        ledger.subList(0, 100).forEach(publisher::send);
        awaitLedger();
        assertThat(stats(FILTERED).has("completeFrom")).isFalse();
        assertThat(api.get("/api/v1/links/" + anns + "/clicks")
                        .expect(200)
                        .json()
                        .path("items")
                        .size())
                .isEqualTo(3);
    }

    @Test
    @Order(5)
    void oldClicksCanBeReclassified() {
        assertThat(reclassify("bot")).isEqualTo(2);
        JsonNode link = api.link(anns);
        assertThat(List.of(
                        link.path("firstClickAt").asString(),
                        link.path("lastClickAt").asString()))
                .map(Instant::parse)
                .containsOnly(old.plusSeconds(600));
        awaitAgreement(ledger.size() - 2, 2);
        trimMySql();
        assertThat(reclassify("bot")).isZero();
        assertThat(reclassify("click")).isEqualTo(2);
        awaitAgreement(ledger.size(), 0);
        trimMySql();
    }

    @Test
    @Order(6)
    void aSaleFindsAnOldClick() {
        assertThat(convert("by-click", "clickId", annsClick).path("code").asString())
                .isEqualTo(anns);
        assertThat(stats("country=SE").path("conversions").asInt()).isOne();
        assertThat(convert("by-person", "externalId", ANN).path("clickId").asString())
                .isEqualTo(ledger.get(1502).get("id"));
    }

    @Test
    @Order(7)
    void anErasureLeavesNoVersionOfThePersonsClicks() {
        String traces = "SELECT count() FROM linkshard.clicks WHERE utm_content = '" + ANN + "' OR network IN ('"
                + OFFICE + "', '10.3.3.0')";
        assertThat(inClickHouse(traces)).isGreaterThanOrEqualTo(3);
        awaitDone(api.post("/api/v1/erasures", Map.of("externalId", ANN)));
        assertThat(inClickHouse(traces)).isZero();
        assertThat(stats("utmContent=erased").path("clicks").asInt()).isEqualTo(3);
        awaitLedger();
    }

    private static String send(String code, Instant time, Map<String, Object> fields) {
        Map<String, Object> click = ClickPublisher.click(owner, code, time);
        click.putAll(fields);
        ledger.add(click);
        publisher.send(click);
        return (String) click.get("id");
    }

    private static void sendRecent(int count) {
        for (int i = 0; i < count; i++) {
            send(codes.get(i % codes.size()), Instant.now().minusSeconds(60), Map.of());
        }
        publisher.flush();
    }

    private static void crashConsumer() {
        stack.create().kill();
        // Otherwise the jobs would wait half a minute for the dead instance's locks.
        stack.sql().update("UPDATE shedlock SET lock_until = locked_at");
        stack.create().start();
    }

    /** As soon as the report says that it has come that far, it and the export must be exactly the ledger. */
    private static void awaitLedger() {
        publisher.flush();
        Instant now = Instant.now();
        await().atMost(PATIENCE).pollInterval(Duration.ofMillis(500)).until(() -> {
            String until = stats(FILTERED).path("countedUntil").stringValue(null);
            return until != null && Instant.parse(until).isAfter(now);
        });
        assertThat(List.of(stats(""), stats(FILTERED)))
                .map(report -> report.path("clicks").asInt())
                .containsOnly(ledger.size());
        assertThat(api.get("/api/v1/stats/clicks")
                        .expect(200)
                        .text()
                        .lines()
                        .skip(1)
                        .map(row -> row.substring(row.lastIndexOf(',') + 1))
                        .sorted()
                        .toList())
                .isEqualTo(ledger.stream()
                        .map(click -> (String) click.get("id"))
                        .sorted()
                        .toList());
    }

    private static void awaitAgreement(int clicks, int bots) {
        await().atMost(PATIENCE)
                .untilAsserted(() -> assertThat(List.of(stats(""), stats(FILTERED)))
                        .map(report -> List.of(
                                report.path("clicks").asInt(),
                                report.path("botClicks").asInt()))
                        .containsOnly(List.of(clicks, bots)));
    }

    private static void trimMySql() {
        long recent = ledger.stream()
                .filter(click ->
                        (Long) click.get("time") > old.plus(Duration.ofDays(10)).toEpochMilli())
                .count();
        await().atMost(PATIENCE).pollInterval(Duration.ofSeconds(1)).until(() -> {
            stack.sql().update("UPDATE click_copy SET keep_until = 0");
            api.post("/api/v1/admin/jobs/click-retention/run", null).expect(202);
            return inMySql() == recent;
        });
    }

    private static int reclassify(String kind) {
        return awaitDone(api.post(
                        "/api/v1/reclassifications",
                        Map.of(
                                "network",
                                OFFICE + "/24",
                                "from",
                                old.plusSeconds(1).toString(),
                                "to",
                                Instant.now().toString(),
                                "kind",
                                kind)))
                .path("changed")
                .asInt();
    }

    private static JsonNode awaitDone(Response accepted) {
        String job = URI.create(accepted.expect(202).location()).getPath();
        return await().atMost(PATIENCE)
                .until(
                        () -> api.get(job).expect(200).json(),
                        status -> status.path("state").asString().equals("done"));
    }

    private static JsonNode convert(String id, String reference, String value) {
        return api.post("/api/v1/conversions", Map.of("id", id, "name", "sale", reference, value))
                .expect(201)
                .json();
    }

    private static JsonNode stats(String filter) {
        return api.get("/api/v1/stats?" + filter).expect(200).json();
    }

    private static long inMySql() {
        return stack.sql()
                .number(Shards.all().stream()
                        .map(shard -> "(SELECT COUNT(*) FROM click_" + shard + ")")
                        .collect(joining(" + ", "SELECT ", "")));
    }

    private static long inClickHouse(String select) {
        return Long.parseLong(new Http(clickHouse.url())
                .header("Authorization", clickHouse.authorization())
                .get("/?query=" + Http.encode(select))
                .expect(200)
                .text()
                .strip());
    }
}
