package io.linkshard.create.analytics.store;

import static io.linkshard.create.analytics.store.TestClicks.START;
import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.TestDatabase;
import io.linkshard.create.platform.mysql.ShardTable;
import java.time.YearMonth;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ClickWriteStoreTest {
    private static final int DAY = QuarterHours.of(START.toEpochMilli());

    private final long workspace = TestDatabase.newId();
    private final LinkKey link = TestClicks.newLink();

    @Test
    void aClickThatComesAgainCountsOnce() {
        List<ParsedClick> clicks = IntStream.range(0, 600)
                .mapToObj(i -> TestClicks.click(workspace, link, START.plusMillis(1000 + i)))
                .toList();
        ParsedClick earlier = TestClicks.click(workspace, link, START);

        assertThat(TestClicks.count(
                        Stream.concat(clicks.stream(), clicks.stream()).toList()))
                .isEqualTo(new ClickWriteStore.Outcome(600, 600, 0));
        assertThat(TestClicks.count(
                        Stream.concat(clicks.stream(), Stream.of(earlier)).toList()))
                .isEqualTo(new ClickWriteStore.Outcome(1, 600, 0));

        assertThat(TestDatabase.jdbc()
                        .queryForMap(
                                "SELECT clicks, first_click_at, last_click_at FROM " + ShardTable.LINK_COUNT.of(link)
                                        + " WHERE code = ?",
                                link.code().value()))
                .isEqualTo(Map.of(
                        "clicks", 601L, "first_click_at", earlier.time(), "last_click_at", earlier.time() + 1599));
        assertThat(sum(TallyScope.ofLink(link)).clicks()).isEqualTo(601);
        assertThat(sum(TallyScope.ofWorkspace(workspace)).clicks()).isEqualTo(601);
    }

    @Test
    void usageIsCountedByKindInTheMonthOfTheVisit() {
        TestClicks.count(List.of(
                TestClicks.click(workspace, link, START.minusMillis(1)),
                TestClicks.click(workspace, link, START, TestClicks.visit(Visit.Kind.BOT, "", "")),
                TestClicks.click(workspace, link, START, TestClicks.visit(Visit.Kind.BOT, "", "")),
                TestClicks.click(workspace, link, START, TestClicks.visit(Visit.Kind.LATE, "", ""))));

        assertThat(TestDatabase.bean(UsageStore.class)
                        .amounts(workspace, workspace, YearMonth.of(2026, 1), YearMonth.of(2026, 3)))
                .isEqualTo(Map.of(
                        new UsageStore.WorkspaceMonth(workspace, 202602), new UsageStore.Amounts(0, 1, 0, 0),
                        new UsageStore.WorkspaceMonth(workspace, 202603), new UsageStore.Amounts(0, 0, 2, 1)));
    }

    @Test
    void sumsTooLargeToWriteOrReadTogetherAreStillAddedTo() {
        for (int round = 0; round < 2; round++) {
            TestClicks.count(IntStream.range(0, 200)
                    .mapToObj(i -> TestClicks.click(
                            workspace,
                            link,
                            START.plusSeconds(900L * (i % 10)),
                            TestClicks.visit(Visit.Kind.CLICK, "", i + "x".repeat(8000))))
                    .toList());
        }

        TallyStore store = TestDatabase.bean(TallyStore.class);
        for (Tally tally : List.of(sum(TallyScope.ofLink(link)), store.sum(TallyScope.ofLink(link), DAY, DAY + 10))) {
            assertThat(tally.breakdown(Dimension.VARIANT).top(500)).hasSize(200).allMatch(count -> count.clicks() == 2);
        }
    }

    private static Tally sum(TallyScope scope) {
        return TestDatabase.bean(TallyStore.class).sum(scope, DAY, DAY + QuarterHours.PER_DAY);
    }
}
