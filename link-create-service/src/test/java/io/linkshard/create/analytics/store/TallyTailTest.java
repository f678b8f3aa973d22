package io.linkshard.create.analytics.store;

import static io.linkshard.create.analytics.store.TestClicks.START;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.common.code.LinkKey;
import io.linkshard.common.code.Shards;
import io.linkshard.create.TestDatabase;
import io.linkshard.create.platform.mysql.Servers;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Holds links' reports to a plain count of their visits, wherever those lie. Release 0.1.0 sees only the tallies. */
class TallyTailTest {
    private static final int DAY = QuarterHours.of(START.toEpochMilli());
    private static final int SHARD = 7;

    private final long workspace = TestDatabase.newId();
    private final Servers servers = TestDatabase.bean(Servers.class);
    private final TallyStore tallies = TestDatabase.bean(TallyStore.class);
    private final Random random = new Random(Long.getLong("seed", 1));
    private final List<ParsedClick> expected = new ArrayList<>();

    /** On one shard, so that they share rows of the tail. */
    private final List<LinkKey> links = Stream.generate(TestClicks::newLink)
            .filter(link -> link.shard() == SHARD)
            .limit(100)
            .toList();

    private final LinkKey first = links.get(0);

    @BeforeEach
    void emptyTheTail() {
        runJob(Duration.ZERO, true);
    }

    @Test
    void reportsAreTheSameBeforeAndAfterAFold() {
        for (int round = 0; round < 2; round++) {
            count(largeBatch());
            count(visits(first, 3));
            count(largeBatch());
            assertThat(inTallies(first)).isEqualTo(round * 23 + 3);
            checkReports();

            runJob(Duration.ZERO, true);

            assertThat(inTallies(first)).isEqualTo(round * 23 + 23);
            assertThat(tailRows()).isZero();
            checkReports();
        }
    }

    @Test
    void aBusyLinkAndABucketFromABacklogDoNotTrail() {
        List<ParsedClick> batch = new ArrayList<>(largeBatch());
        batch.addAll(visits(first, TallyTailStore.BUSY_LINK - 10));
        count(batch);
        assertThat(List.of(inTallies(first), inTallies(links.get(1)))).containsExactly(20L, 0L);

        count(largeBatch().stream()
                .map(click -> click.withVisit(click.visit().with(Dimension.UTM_TERM, "x".repeat(7000))))
                .toList());

        assertThat(inTallies(links.get(1))).isEqualTo(10);
        checkReports();
    }

    @Test
    void eachBucketIsFoldedOnceInAPeriod() {
        long began = 0;
        trail(began, largeBatch());
        List<Long> left = new ArrayList<>();
        for (int eighth = 0; eighth <= 8; eighth++) {
            withTail(began + TallyTailStore.PERIOD.toMillis() * eighth / 8, tail -> tail.foldDue(List.of(SHARD)));
            left.add(tailRows());
        }

        assertThat(left).containsExactly(8L, 7L, 6L, 5L, 4L, 3L, 2L, 1L, 0L);
        checkReports();
    }

    @Test
    void theConsumerFoldsWhatIsDue() {
        trail(System.currentTimeMillis() - TallyTailStore.PERIOD.toMillis(), largeBatch());

        count(visits(first, 1));

        assertThat(tailRows()).isZero();
        checkReports();
    }

    @Test
    void afterAnOutageOneBatchFoldsOnlyAPartOfTheTail() {
        List<ParsedClick> batch = Stream.generate(TestClicks::newLink)
                .limit(ClickWriteStore.LARGE_BATCH)
                .map(link -> TestClicks.click(workspace, link, START))
                .toList();
        TestClicks.count(batch);
        String rows = "SELECT COUNT(*) FROM click_tail";
        int before = TestDatabase.jdbc().queryForObject(rows, Integer.class);

        servers.main().transaction(jdbc -> {
            ClickProgressStore.lock(jdbc, Shards.all());
            new TallyTailStore(
                            jdbc,
                            System.currentTimeMillis() + Duration.ofHours(1).toMillis())
                    .foldDue(Shards.all());
            return true;
        });

        assertThat(TestDatabase.jdbc().queryForObject(rows, Integer.class))
                .isEqualTo(before - TallyTailStore.MAX_FOLDS);
    }

    @Test
    void theJobFoldsWhatTheConsumerHasLeft() {
        count(largeBatch());
        runJob(TallyTailStore.PERIOD, false);
        assertThat(inTallies(first)).isZero();

        runJob(TallyTailStore.PERIOD.plusMinutes(1), false);

        assertThat(inTallies(first)).isEqualTo(10);
    }

    @Test
    void aLongTailWithBatchesOfOneTimeIsFoldedWhole() {
        for (int batch = 0; batch < 2 * TallyTailStore.ROWS_PER_PAGE + 2; batch++) {
            trail(batch / 2, visits(first, 1));
        }
        assertThat(tailRows()).isEqualTo(TallyTailStore.ROWS_PER_PAGE + 1);
        checkReports();

        runJob(Duration.ZERO, true);

        assertThat(inTallies(first)).isEqualTo(expected.size());
        checkReports();
    }

    @Test
    void aReportDuringAFoldCountsEachVisitOnce() {
        for (int round = 1; round <= 5; round++) {
            count(largeBatch());
            CompletableFuture<Void> fold =
                    CompletableFuture.runAsync(() -> runJob(Duration.ZERO, true), work -> new Thread(work).start());
            do {
                VisitTotals totals = tallies.totals(TallyScope.ofLink(first), DAY - 96, DAY + 96);
                assertThat(totals.clicks + totals.botClicks).isEqualTo(10L * round);
            } while (!fold.isDone());
            fold.join();
        }
    }

    @Test
    void aVisitInTheTailCanBeMovedAndOtherLinksStayThere() {
        count(largeBatch());
        count(largeBatch());
        List<LinkKey> scanned = links.subList(0, 30);
        List<ParsedClick> moved = expected.stream()
                .filter(click -> scanned.contains(click.key()) && random.nextBoolean())
                .toList();

        TestDatabase.bean(ClickMoveStore.class)
                .makeBots(moved.stream()
                        .map(click -> new ClickRef(SHARD, click.id()))
                        .toList());

        expected.replaceAll(
                click -> moved.contains(click) ? click.withVisit(click.visit().withKind(Visit.Kind.BOT)) : click);
        checkReports();
        assertThat(links.subList(30, 100)).allMatch(link -> inTallies(link) == 0);
        runJob(Duration.ZERO, true);
        checkReports();
    }

    @Test
    void anErasureLeavesNothingInTheTail() {
        List<ParsedClick> batch = new ArrayList<>(largeBatch());
        batch.add(TestClicks.click(
                workspace,
                first,
                START,
                TestClicks.visit(Visit.Kind.CLICK, "", "").with(Dimension.UTM_TERM, "reader-77")));
        count(batch);
        String holding = "SELECT COUNT(*) FROM click_tail WHERE LOCATE('reader-77', packed) > 0";
        assertThat(TestDatabase.jdbc().queryForObject(holding, Long.class)).isOne();

        TestDatabase.bean(ClickEraser.class)
                .eraseFromSums(
                        workspace, List.of(first), new ValueRenaming(Map.of(Dimension.UTM_TERM, Set.of("reader-77"))));

        assertThat(TestDatabase.jdbc().queryForObject(holding, Long.class)).isZero();
        assertThat(counts(tallies.sum(TallyScope.ofLink(first), DAY, DAY + 96), Dimension.UTM_TERM))
                .containsEntry("erased", 1L)
                .doesNotContainKey("reader-77");
    }

    /** Ten visits to each link. */
    private List<ParsedClick> largeBatch() {
        List<ParsedClick> batch = new ArrayList<>();
        links.forEach(link -> batch.addAll(visits(link, ClickWriteStore.LARGE_BATCH / links.size())));
        Collections.shuffle(batch, random);
        return batch;
    }

    /** Around a midnight. */
    private List<ParsedClick> visits(LinkKey link, int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> new Visit(
                                random.nextInt(10) == 0 ? Visit.Kind.BOT : Visit.Kind.CLICK,
                                Visit.token(random.nextInt(15)),
                                TestClicks.visit(Visit.Kind.CLICK, "site" + random.nextInt(3), "")
                                        .fixed())
                        .with(Dimension.UTM_SOURCE, List.of("", "mail", "春").get(random.nextInt(3))))
                .map(visit ->
                        TestClicks.click(workspace, link, START.plusMillis(random.nextInt(2_700_000) - 900_000), visit))
                .toList();
    }

    private void count(List<ParsedClick> clicks) {
        TestClicks.count(clicks);
        expected.addAll(clicks);
    }

    /** Only the tail gets them, as if they had been counted at this time. */
    private void trail(long time, List<ParsedClick> clicks) {
        withTail(time, tail -> {
            tail.add(
                    SHARD,
                    clicks.stream()
                            .collect(groupingBy(
                                    click -> Subjects.link(click.key()),
                                    mapping(
                                            click -> new TallyEntry(QuarterHours.of(click.time()), click.visit(), ""),
                                            toList()))),
                    TallyWriteStore.ofLinks(TestDatabase.jdbc(), SHARD));
            tail.write();
        });
        expected.addAll(clicks);
    }

    private void withTail(long time, Consumer<TallyTailStore> work) {
        servers.main().transaction(jdbc -> {
            ClickProgressStore.lock(jdbc, List.of(SHARD));
            work.accept(new TallyTailStore(jdbc, time));
            return true;
        });
    }

    private void runJob(Duration ahead, boolean requested) {
        new TallyTailJob(servers, Clock.offset(Clock.systemUTC(), ahead)).run(requested);
    }

    private static long tailRows() {
        return TestDatabase.jdbc().queryForObject("SELECT COUNT(*) FROM click_tail WHERE shard = ?", Long.class, SHARD);
    }

    private static long inTallies(LinkKey link) {
        Tally tally = ReleasedInstance.read(link);
        return tally.clicks() + tally.botClicks();
    }

    private void checkReports() {
        for (LinkKey link : links) {
            for (int[] range : new int[][] {{DAY - 96, DAY + 96}, {DAY + 1, DAY + 2}}) {
                checkReport(link, range[0], range[1]);
            }
        }
    }

    private void checkReport(LinkKey link, int from, int to) {
        List<ParsedClick> visits = expected.stream()
                .filter(click -> click.key().equals(link))
                .filter(click -> QuarterHours.of(click.time()) >= from && QuarterHours.of(click.time()) < to)
                .toList();
        List<Visit> clicks = visits.stream()
                .map(ParsedClick::visit)
                .filter(visit -> visit.kind() == Visit.Kind.CLICK)
                .toList();
        long visitors = count(clicks, Visit::visitor).size();
        TallyScope scope = TallyScope.ofLink(link);
        Tally tally = tallies.sum(scope, from, to);
        VisitTotals totals = tallies.totals(scope, from, to);

        assertThat(List.of(tally.clicks(), totals.clicks)).containsOnly((long) clicks.size());
        assertThat(List.of(tally.botClicks(), totals.botClicks)).containsOnly((long) visits.size() - clicks.size());
        assertThat(tally.visitors()).isEqualTo(visitors);
        assertThat(tallies.visitorsByBucket(scope, from, to, 1, quarter -> 0)).containsExactly(visitors);
        for (Dimension dimension : List.of(Dimension.REFERRER, Dimension.UTM_SOURCE)) {
            assertThat(counts(tally, dimension)).isEqualTo(count(clicks, visit -> visit.value(dimension)));
        }
    }

    private static <T> Map<T, Long> count(List<Visit> visits, Function<Visit, T> by) {
        return visits.stream().collect(groupingBy(by, counting()));
    }

    private static Map<String, Long> counts(Tally tally, Dimension dimension) {
        return tally.breakdown(dimension).top(500).stream()
                .collect(toMap(ValueCounts.Count::value, ValueCounts.Count::clicks));
    }
}
