package io.linkshard.create.analytics.clickhouse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.linkshard.common.code.LinkKey;
import io.linkshard.common.code.Shards;
import io.linkshard.create.TestDatabase;
import io.linkshard.create.analytics.store.ClickCopyStore;
import io.linkshard.create.analytics.store.ClickFilter;
import io.linkshard.create.analytics.store.ClickIds;
import io.linkshard.create.analytics.store.ClickLogStore;
import io.linkshard.create.analytics.store.ClickMoveStore;
import io.linkshard.create.analytics.store.ClickRef;
import io.linkshard.create.analytics.store.ClickScope;
import io.linkshard.create.analytics.store.Dimension;
import io.linkshard.create.analytics.store.LoggedClick;
import io.linkshard.create.analytics.store.ParsedClick;
import io.linkshard.create.analytics.store.TestClicks;
import io.linkshard.create.analytics.store.Visit;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.util.unit.DataSize;

@Tag("clickhouse")
class ClickHouseTest {
    private static final Instant START = TestClicks.START;
    private static final ClickFilter ALL = ClickFilter.CLICKS.withKind(ClickFilter.Kind.ALL);
    private static TestClickHouse clickHouse;

    private final long workspace = TestDatabase.newId();
    private final LinkKey link = TestClicks.newLink();

    @BeforeAll
    static void start() throws IOException {
        clickHouse = new TestClickHouse();
        clickHouse.copy();
    }

    @AfterAll
    static void stop() {
        clickHouse.close();
    }

    @Test
    void anyTextArrivesAsItWasSent() {
        for (String text : List.of("", "\\N", "it's \\", "'] OR 1 --", "a\tb\nc\r\0", "{p0:String}?", "春+%20&😀")) {
            ClickHouseQuery query = new ClickHouseQuery(
                    "SELECT ?, ?[1], if((0, ?) IN ?, 'found', '')",
                    text,
                    List.of(text),
                    "q&a+🎉",
                    List.of(LinkKey.of(0, "q&a+🎉")));

            assertThat(clickHouse.server.list(
                            query, row -> List.of(row.getString(1), row.getString(2), row.getString(3))))
                    .containsExactly(List.of(text, text, "found"));
        }
    }

    @Test
    void aWalkOfManyPagesGivesEachVisitOnce() {
        List<LinkKey> links = List.of(link, TestClicks.newLink(), TestClicks.newLink());
        List<ParsedClick> clicks = IntStream.range(0, 2 * ClickHouseLog.ROWS_PER_PAGE + 500)
                .mapToObj(i -> TestClicks.click(workspace, links.get(i % 3), START.plusSeconds(i)))
                .toList();
        TestClicks.count(clicks);
        clickHouse.copy();
        assertThat(walked().stream().map(LoggedClick::id).sorted().toList())
                .isEqualTo(clicks.stream()
                        .map(click -> ClickIds.format(click.id()))
                        .sorted()
                        .toList());
    }

    @Test
    void aVerdictOnAScannerReplacesItsClick() {
        ParsedClick click = TestClicks.click(workspace, link, START);
        TestClicks.count(List.of(click));
        clickHouse.copy();
        TestDatabase.bean(ClickMoveStore.class).setApartAsScanners(List.of(new ClickRef(link.shard(), click.id())));
        clickHouse.copy();
        assertThat(walked()).map(visit -> visit.visit().value(Dimension.REASON)).containsExactly("scanner");
    }

    @Test
    void mySqlKeepsAVisitWhileClickHouseWaitsForItOrItIsHeld() {
        ClickLogStore log = TestDatabase.bean(ClickLogStore.class);
        Instant old = Instant.parse("2002-01-01T00:00:00Z");
        TestDatabase.jdbc().update("UPDATE click_copy SET keep_until = 0");
        TestClicks.count(List.of(TestClicks.click(workspace, link, old)));
        Runnable expire = () -> log.deleteOldest(link.shard(), old.toEpochMilli() + 1);
        Supplier<List<LoggedClick>> kept = () -> log.page(link, ALL, null, 10).items();

        expire.run();
        assertThat(kept.get()).as("in the feed").hasSize(1);
        clickHouse.copy();
        TestDatabase.bean(ClickCopyStore.class).hold(List.of(link.shard()));
        expire.run();
        assertThat(kept.get()).as("held").hasSize(1);
        TestDatabase.jdbc().update("UPDATE click_copy SET keep_until = 0");
        expire.run();
        assertThat(kept.get()).isEmpty();
        // Other tests count older clicks.
        TestDatabase.jdbc().update("UPDATE click_progress SET removed_until = 0 WHERE shard = ?", link.shard());
    }

    @Test
    void retentionDropsWholeDaysAndReportsSaySo() {
        Instant day = START.minus(Duration.ofDays(10));
        TestClicks.count(
                List.of(TestClicks.click(workspace, link, day.minusMillis(1)), TestClicks.click(workspace, link, day)));
        clickHouse.copy();
        assertThat(clickHouse.reader().completeFrom(ClickScope.ofWorkspace(workspace), day.minusSeconds(3600), START))
                .isNull();

        clickHouse.archive(day.plusSeconds(3600)).expire();
        assertThat(walked()).map(LoggedClick::time).containsExactly(day);
        assertThat(clickHouse.reader().completeFrom(ClickScope.ofWorkspace(workspace), day.minusSeconds(3600), START))
                .isEqualTo(day);
    }

    @Test
    void theJobNeitherFillsADatabaseThatLostTheCopyNorGoesOnWithoutTheSetting() {
        assertThatThrownBy(() -> clickHouse
                        .job(clickHouse.settings(clickHouse.settings.url(), "mistyped", "", ""))
                        .run(false))
                .hasMessageContaining("mistyped lacks the clicks");
        assertThat(clickHouse.number("SELECT count() FROM system.databases WHERE name = 'mistyped'"))
                .isZero();
        assertThatThrownBy(() -> clickHouse
                        .job(clickHouse.settings("", "linkshard", "", ""))
                        .run(false))
                .hasMessageContaining("clickhouse-off");
    }

    @Test
    void aClickHouseThatWentBackToABackupIsFilledAgain() {
        long backup = clickHouse.schema.lastCheckpoint();
        TestClicks.count(List.of(TestClicks.click(workspace, link, START)));
        clickHouse.copy();
        clickHouse.server.execute(
                new ClickHouseQuery("DELETE FROM linkshard.clicks WHERE workspace_id = ?", workspace));
        clickHouse.server.execute(
                new ClickHouseQuery("DELETE FROM linkshard.state WHERE name = 'checkpoint' AND value > ?", backup));
        assertThat(walked()).isEmpty();

        clickHouse.copy();
        assertThat(TestDatabase.bean(ClickCopyStore.class)
                        .find(Shards.all())
                        .orElseThrow()
                        .complete())
                .isFalse();
        clickHouse.copy();
        assertThat(walked()).hasSize(1);
    }

    @Test
    void aCopyNeverBeginsInADatabaseThatHasClicks() {
        TestClicks.count(List.of(TestClicks.click(workspace, link, START)));
        clickHouse.copy();
        assertThatThrownBy(() -> clickHouse.schema.beginCopy(1)).hasMessageContaining("another installation");
    }

    @Test
    void aQueryIsHeldToItsTimeAndMemory() {
        ClickHouseSettings given = clickHouse.settings;
        var tight = new ClickHouseSettings(
                given.url(),
                given.username(),
                given.password(),
                "linkshard",
                "",
                "",
                Duration.ofSeconds(1),
                DataSize.ofMegabytes(64),
                Duration.ofDays(1));
        try (ClickHouse server = new ClickHouse(tight, new SimpleMeterRegistry())) {
            assertThatThrownBy(() -> server.execute(new ClickHouseQuery(
                            "SELECT sleepEachRow(0.1) FROM numbers(100) SETTINGS max_block_size = 1")))
                    .extracting("type")
                    .isEqualTo(ErrorType.UNAVAILABLE);
            assertThatThrownBy(() ->
                            server.execute(new ClickHouseQuery("SELECT range(number + 50000000) FROM numbers(1)")))
                    .extracting("type")
                    .isEqualTo(ErrorType.TOO_COSTLY);
        }
    }

    /** No cluster is to be had without a coordinator, so this is only their syntax. */
    @Test
    void theStatementsForAClusterParse() {
        var schema = new ClickHouseSchema(
                clickHouse.server, clickHouse.settings(clickHouse.settings.url(), "linkshard", "", "main"));
        List<String> statements = new ArrayList<>(schema.preparations());
        schema.migrations().values().forEach(statements::addAll);
        assertThat(statements)
                .map(sql -> clickHouse
                        .server
                        .list(new ClickHouseQuery("SELECT formatQuerySingleLine(?)", sql), row -> row.getString(1))
                        .get(0))
                .allMatch(sql -> sql.contains("ON CLUSTER main"))
                .anyMatch(sql -> sql.contains("ReplicatedReplacingMergeTree("))
                .anyMatch(sql -> sql.contains("Distributed("));
    }

    @Test
    void overTlsItTrustsTheGivenCertificateAndNoOther(@TempDir Path folder) throws Exception {
        try (TlsRelay relay = new TlsRelay(folder, clickHouse.port);
                ClickHouse trusting = new ClickHouse(
                        clickHouse.settings(relay.url(), "linkshard", relay.certificate.toString(), ""),
                        new SimpleMeterRegistry());
                ClickHouse wary = new ClickHouse(
                        clickHouse.settings(relay.url(), "linkshard", "", ""), new SimpleMeterRegistry())) {
            ClickHouseQuery query = new ClickHouseQuery("SELECT currentUser()");
            assertThat(trusting.list(query, row -> row.getString(1))).containsExactly("linkshard");
            assertThatThrownBy(() -> wary.execute(query)).isInstanceOf(ApiException.class);
        }
    }

    @Test
    void visitorsWhoShareATokenAreMadeUpFor() {
        int visitors = 4_000_000;
        int[] tokens = IntStream.range(0, visitors).map(Visit::token).sorted().toArray();
        long distinct = 1
                + IntStream.range(1, visitors)
                        .filter(i -> tokens[i] != tokens[i - 1])
                        .count();
        assertThat(distinct).isLessThan(visitors - 30_000);
        assertThat(ClickHouseCounter.visitorsBehind(distinct)).isBetween(visitors - 1000L, visitors + 1000L);
        assertThat(Stream.of(0, 1, 4096).map(ClickHouseCounter::visitorsBehind)).containsExactly(0L, 1L, 4096L);
    }

    private List<LoggedClick> walked() {
        List<LoggedClick> visits = new ArrayList<>();
        clickHouse.reader().walk(ClickScope.ofWorkspace(workspace), ALL, visits::addAll);
        return visits;
    }
}
