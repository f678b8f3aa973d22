package io.linkshard.create.analytics.scanner;

import static io.linkshard.create.analytics.store.TestClicks.START;
import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.TestDatabase;
import io.linkshard.create.analytics.store.ClickMoveStore;
import io.linkshard.create.analytics.store.ClickRef;
import io.linkshard.create.analytics.store.ClickWriteStore;
import io.linkshard.create.analytics.store.Dimension;
import io.linkshard.create.analytics.store.ParsedClick;
import io.linkshard.create.analytics.store.QuarterHours;
import io.linkshard.create.analytics.store.RecentClickStore;
import io.linkshard.create.analytics.store.ScannerSignals;
import io.linkshard.create.analytics.store.Tally;
import io.linkshard.create.analytics.store.TallyScope;
import io.linkshard.create.analytics.store.TallyStore;
import io.linkshard.create.analytics.store.TestClicks;
import io.linkshard.create.analytics.store.ValueCounts;
import io.linkshard.create.analytics.store.Visit;
import io.linkshard.create.platform.mysql.Server;
import io.linkshard.create.platform.mysql.Servers;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The traffic is simulated and model-labelled. */
class ScannerCheckJobTest {
    private static final String NETWORK = "203.0.113.0";

    private final long workspace = TestDatabase.newId();
    private final Server server = TestDatabase.bean(Servers.class).main();
    private final ScannerCheckJob job = TestDatabase.bean(ScannerCheckJob.class);

    @Test
    void aBurstThatNoConsumerSeesWholeIsMovedOnceThroughACrashAndAReplay() {
        List<ParsedClick> burst = burst(NETWORK, 100, 30, false, i -> TestClicks.newLink());
        Map<Integer, List<ParsedClick>> consumers =
                burst.stream().collect(Collectors.groupingBy(click -> click.shard() % 3));

        count(0, consumers.get(0));
        job.run(false);
        assertThat(totals()).containsExactly((long) consumers.get(0).size(), 0L);

        count(1, consumers.get(1));
        count(2, consumers.get(2));
        job.run(false);
        assertThat(totals()).containsExactly(0L, 100L);

        dieBeforeMarking();
        count(1, burst);
        job.run(false);
        assertThat(totals()).containsExactly(0L, 100L);
        assertThat(tally().taggedBreakdown(Dimension.REASON, Visit.Kind.BOT).top(9))
                .containsExactly(new ValueCounts.Count("scanner", 100));
        assertThat(tally().taggedBreakdown(Dimension.BOT_NETWORK, Visit.Kind.BOT)
                        .top(9))
                .containsExactly(new ValueCounts.Count(NETWORK + "/24", 100));
    }

    @Test
    void whatAPersonMovedBackStaysAClick() {
        List<ParsedClick> burst = burst(NETWORK, 12, 30, true, i -> TestClicks.newLink());
        count(0, burst);
        job.run(false);

        TestDatabase.bean(ClickMoveStore.class)
                .makeClicks(burst.stream()
                        .limit(5)
                        .map(click -> new ClickRef(click.shard(), click.id()))
                        .toList());
        dieBeforeMarking();
        job.run(false);

        assertThat(totals()).containsExactly(5L, 7L);
    }

    @Test
    void aWorkspaceCanSwitchTheCheckOff() {
        TestDatabase.bean(ScannerCheckStore.class).setEnabled(workspace, false);
        count(0, burst(NETWORK, 12, 30, true, i -> TestClicks.newLink()));

        job.run(false);

        assertThat(totals()).containsExactly(12L, 0L);
    }

    @Test
    void linksThatManyHaveClickedAreNoEvidence() {
        List<LinkKey> shared =
                IntStream.range(0, 12).mapToObj(i -> TestClicks.newLink()).toList();
        count(
                0,
                IntStream.range(0, 12 * 20)
                        .mapToObj(i -> TestClicks.click(workspace, shared.get(i % 12), START))
                        .toList());
        count(0, burst(NETWORK, 12, 30, true, shared::get));

        job.run(false);

        assertThat(totals()).containsExactly(12 * 21L, 0L);
    }

    @Test
    void moreClicksThanFitInMemoryAreReadInParts() {
        job.run(false);
        LinkKey link = TestClicks.newLink();
        for (int network = 0; network < 4; network++) {
            count(0, burst("198.51." + network + ".0", 150, 700, true, i -> link));
        }
        Set<String> seen = new HashSet<>();

        new BurstReader(Map.of(server, RecentClickStore.unchecked(server, 10)), 40).forEachBusySource(clicks -> {
            assertThat(clicks).hasSizeLessThanOrEqualTo(40);
            clicks.stream()
                    .filter(click -> click.workspace() == workspace)
                    .forEach(click -> seen.add(click.network() + click.time()));
        });

        assertThat(seen).hasSize(600);
    }

    @Test
    void onlyCheckedClicksThatAllConsumersHavePassedAreDeleted() {
        count(0, burst(NETWORK, 1, 0, false, i -> TestClicks.newLink()));
        RecentClickStore.Batch mine = RecentClickStore.unchecked(server, 100).stream()
                .reduce((one, next) -> next)
                .orElseThrow();
        String query = "SELECT id FROM click_recent WHERE id = " + mine.id();

        RecentClickStore.delete(server, Long.MAX_VALUE, Long.MAX_VALUE);
        RecentClickStore.markChecked(server, List.of(mine), 1000);
        RecentClickStore.delete(server, 1000, Long.MAX_VALUE);
        RecentClickStore.delete(server, Long.MAX_VALUE, mine.last());
        assertThat(TestDatabase.jdbc().queryForList(query)).hasSize(1);

        RecentClickStore.delete(server, 1001, mine.last() + 1);
        assertThat(TestDatabase.jdbc().queryForList(query)).isEmpty();
    }

    /** One agent at one address. */
    private List<ParsedClick> burst(
            String network, int count, long millisApart, boolean bare, IntFunction<LinkKey> links) {
        Visit visit = TestClicks.visit(Visit.Kind.CLICK, "", "");
        return IntStream.range(0, count)
                .mapToObj(i -> TestClicks.click(workspace, links.apply(i), START.plusMillis(9000 + i * millisApart)))
                .map(click -> new ParsedClick(
                        click.id(),
                        click.time(),
                        click.key(),
                        click.shard(),
                        workspace,
                        0,
                        List.of(),
                        visit,
                        network,
                        new ScannerSignals(1, bare, bare)))
                .toList();
    }

    private void count(int homeShard, List<ParsedClick> clicks) {
        ClickWriteStore.store(server, homeShard, clicks, Map.of());
    }

    private static void dieBeforeMarking() {
        TestDatabase.jdbc().update("UPDATE click_recent SET checked_at = NULL");
    }

    private List<Long> totals() {
        return List.of(tally().clicks(), tally().botClicks());
    }

    private Tally tally() {
        int day = QuarterHours.of(START.toEpochMilli());
        return TestDatabase.bean(TallyStore.class)
                .sum(TallyScope.ofWorkspace(workspace), day, day + QuarterHours.PER_DAY);
    }
}
