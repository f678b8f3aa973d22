package io.linkshard.create.analytics.store;

import static io.linkshard.create.analytics.store.TestClicks.START;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.TestDatabase;
import io.linkshard.create.link.store.ClickTotals;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.mysql.ShardTable;
import java.time.Instant;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Moves visits, and holds every stored figure to a plain count of what the visits then are. */
class ClickMoveStoreTest {
    private static final int DAY = QuarterHours.of(START.toEpochMilli());

    private final long workspace = TestDatabase.newId();
    private final Servers servers = TestDatabase.bean(Servers.class);
    private final ClickMoveStore moves = TestDatabase.bean(ClickMoveStore.class);
    private final Random random = new Random(Long.getLong("seed", 1));

    /** The first three get so many clicks that their lists are emptied into sums. */
    private final List<LinkKey> links =
            Stream.generate(TestClicks::newLink).limit(20).toList();

    private final List<ParsedClick> expected = new ArrayList<>();

    @Test
    void everyFigureFollowsBothWaysAndARepeatChangesNothing() {
        for (int round = 0; round < 4; round++) {
            count(round % 2, draw(700));
            count(round % 2, draw(20));
            int network = round % 3;
            Predicate<ParsedClick> chosen = click -> click.network().equals(network(network)) && random.nextInt(8) > 0;
            List<ParsedClick> some = expected.stream().filter(chosen).toList();

            move(some, round == 3 ? Visit.Kind.CLICK : Visit.Kind.BOT);
            checkEverything();

            assertThat(round == 3 ? moves.makeClicks(refs(some)) : moves.makeBots(refs(some)))
                    .isZero();
        }
        move(List.copyOf(expected), Visit.Kind.BOT);
        checkEverything();
        move(List.copyOf(expected), Visit.Kind.CLICK);
        checkEverything();
    }

    @Test
    void totalsAgreeWhileVisitsAreMovedAndCounted() {
        count(0, draw(1500));
        List<ClickRef> all = refs(expected);
        long visits = expected.stream()
                .filter(click -> click.visit().kind() != Visit.Kind.LATE)
                .count();
        long other = TestDatabase.newId();

        CompletableFuture<Integer> one =
                CompletableFuture.supplyAsync(() -> moves.makeBots(all), work -> new Thread(work).start());
        CompletableFuture<Integer> two =
                CompletableFuture.supplyAsync(() -> moves.makeBots(all), work -> new Thread(work).start());
        do {
            Tally tally = sum(TallyScope.ofWorkspace(workspace), DAY - 96, DAY + 96);
            assertThat(tally.clicks() + tally.botClicks()).isEqualTo(visits);
            assertThat(counts(tally.breakdown(Dimension.REFERRER)).values().stream()
                            .mapToLong(n -> n)
                            .sum())
                    .isEqualTo(tally.clicks());
            TestClicks.count(List.of(TestClicks.click(other, TestClicks.newLink(), START)));
        } while (!one.isDone() || !two.isDone());

        assertThat(one.join() + two.join()).isEqualTo(expect(List.copyOf(expected), Visit.Kind.BOT));
        checkEverything();
    }

    @Test
    void aDayWithTooManyVisitorsToListStillForgetsThem() {
        LinkKey link = links.get(0);
        count(
                0,
                IntStream.range(0, 4500)
                        .mapToObj(i -> TestClicks.click(workspace, link, START.plusMillis(400L * i)))
                        .toList());

        move(expected.stream().filter(click -> click.time() % 2000 == 0).toList(), Visit.Kind.BOT);
        count(
                0,
                IntStream.range(0, 200)
                        .mapToObj(i -> expected.get(1))
                        .map(click -> TestClicks.click(workspace, link, START, click.visit()))
                        .toList());

        assertThat(sum(TallyScope.ofLink(link), DAY, DAY + 96).visitors()).isBetween(3595L, 3600L);
        assertThat(ReleasedInstance.read(link).botClicks())
                .as("as release 0.1.0 reads it")
                .isEqualTo(900);
    }

    @Test
    void aRollupThatIsOnAnotherServerIsMadeUpFor() {
        count(0, draw(300));
        links.forEach(link -> TestDatabase.jdbc()
                .update(
                        "UPDATE " + ShardTable.CLICK.of(link) + " SET home_shard = -1 WHERE workspace_id = ?",
                        workspace));

        move(List.copyOf(expected.subList(0, 150)), Visit.Kind.BOT);

        checkCounts(sum(TallyScope.ofWorkspace(workspace), DAY - 96, DAY + 96), expected);
    }

    @Test
    void aFoldedValueIsTakenFromTheRemainder() {
        ValueCounts counts = new ValueCounts();
        IntStream.range(0, 600).forEach(i -> counts.add("site" + i));
        counts.write(new PackedWriter());

        IntStream.range(1, 600).forEach(i -> counts.remove("site" + i));
        counts.remove("site0");

        assertThat(counts.top(600)).isEmpty();
        assertThat(counts.exact()).isTrue();
    }

    /** Around the turn of a month, by 60 visitors on three networks. */
    private List<ParsedClick> draw(int count) {
        return Stream.generate(() -> {
                    int visitor = random.nextInt(60);
                    LinkKey link = links.get(random.nextInt(random.nextInt(10) == 0 ? links.size() : 3));
                    Visit visit = new Visit(
                                    random.nextInt(20) == 0 ? Visit.Kind.LATE : Visit.Kind.CLICK,
                                    Visit.token(visitor),
                                    TestClicks.visit(Visit.Kind.CLICK, "site" + random.nextInt(5), "")
                                            .fixed())
                            .with(
                                    Dimension.UTM_SOURCE,
                                    List.of("", "mail", "a newsletter with a long name")
                                            .get(random.nextInt(3)));
                    ParsedClick click =
                            TestClicks.click(workspace, link, START.plusMillis(random.nextInt(2_700_000) - 900_000));
                    return new ParsedClick(
                            click.id(),
                            click.time(),
                            link,
                            link.shard(),
                            workspace,
                            random.nextInt(2),
                            random.nextInt(4) == 0 ? List.of("春") : List.of(),
                            random.nextInt(20) == 0 ? BotReason.USER_AGENT.applyTo(visit, network(visitor % 3)) : visit,
                            network(visitor % 3));
                })
                .limit(count)
                .toList();
    }

    private static String network(int number) {
        return "203.0." + number + ".0";
    }

    private void count(int homeShard, List<ParsedClick> clicks) {
        ClickWriteStore.store(servers.main(), homeShard, clicks, Map.of());
        expected.addAll(clicks);
    }

    private void move(List<ParsedClick> clicks, Visit.Kind to) {
        assertThat(to == Visit.Kind.BOT ? moves.makeBots(refs(clicks)) : moves.makeClicks(refs(clicks)))
                .isPositive()
                .isEqualTo(expect(clicks, to));
    }

    /** Returns how many change. */
    private int expect(List<ParsedClick> clicks, Visit.Kind to) {
        Map<ParsedClick, ParsedClick> changes = clicks.stream()
                .filter(click -> click.visit().kind() != to && click.visit().kind() != Visit.Kind.LATE)
                .collect(toMap(
                        click -> click,
                        click -> click.withVisit(click.visit()
                                .withKind(to)
                                .with(Dimension.REASON, to == Visit.Kind.BOT ? "manual" : "")
                                .with(Dimension.BOT_NETWORK, to == Visit.Kind.BOT ? click.network() + "/24" : ""))));
        expected.replaceAll(click -> changes.getOrDefault(click, click));
        return changes.size();
    }

    private void checkEverything() {
        checkScope(TallyScope.ofWorkspace(workspace), click -> true);
        checkScope(TallyScope.ofGroups(workspace, List.of(1L)), click -> click.group() == 1);
        checkScope(TallyScope.ofTag(workspace, "春"), click -> !click.tags().isEmpty());
        Map<LinkKey, ClickTotals> totals = ClickTotals.read(servers, links);
        for (LinkKey link : links) {
            checkScope(TallyScope.ofLink(link), click -> click.key().equals(link));
            List<ParsedClick> ofLink =
                    expected.stream().filter(click -> click.key().equals(link)).toList();
            List<Instant> times = of(ofLink, Visit.Kind.CLICK)
                    .map(click -> Instant.ofEpochMilli(click.time()))
                    .toList();
            assertThat(totals.getOrDefault(link, ClickTotals.NONE))
                    .isEqualTo(new ClickTotals(
                            times.size(),
                            of(ofLink, Visit.Kind.BOT).count(),
                            times.stream().min(Comparator.naturalOrder()).orElse(null),
                            times.stream().max(Comparator.naturalOrder()).orElse(null)));
            assertThat(TestDatabase.jdbc()
                            .query(
                                    "SELECT packed FROM " + ShardTable.CLICK.of(link)
                                            + " WHERE domain_id = 0 AND code = ?",
                                    (row, n) -> Visit.unpack(row.getBytes(1)),
                                    link.code().value())
                            .stream()
                            .collect(groupingBy(visit -> visit, counting())))
                    .isEqualTo(ofLink.stream().collect(groupingBy(ParsedClick::visit, counting())));
        }
        assertThat(counts(sum(TallyScope.ofWorkspace(workspace), DAY - 96, DAY + 96)
                        .links()))
                .isEqualTo(count(expected, Visit.Kind.CLICK, click -> Subjects.link(click.key())));
        List<ParsedClick> march = expected.stream()
                .filter(click -> click.time() >= START.toEpochMilli())
                .toList();
        assertThat(TestDatabase.bean(UsageStore.class)
                        .amounts(workspace, workspace, YearMonth.of(2026, 3), YearMonth.of(2026, 3))
                        .values())
                .containsExactly(new UsageStore.Amounts(
                        0,
                        of(march, Visit.Kind.CLICK).count(),
                        of(march, Visit.Kind.BOT).count(),
                        of(march, Visit.Kind.LATE).count()));
    }

    /** From the sums of whole days, and from those of one quarter-hour. */
    private void checkScope(TallyScope scope, Predicate<ParsedClick> inScope) {
        for (int[] range : new int[][] {{DAY - 96, DAY + 96}, {DAY + 1, DAY + 2}}) {
            List<ParsedClick> visits = expected.stream()
                    .filter(inScope)
                    .filter(click ->
                            QuarterHours.of(click.time()) >= range[0] && QuarterHours.of(click.time()) < range[1])
                    .toList();
            Tally tally = sum(scope, range[0], range[1]);
            checkCounts(tally, visits);
            assertThat(tally.distinctVisitors().count())
                    .as("visitors of %s", scope)
                    .isEqualTo(count(
                                    visits,
                                    Visit.Kind.CLICK,
                                    click -> click.visit().visitor())
                            .size());
        }
    }

    private static void checkCounts(Tally tally, List<ParsedClick> visits) {
        assertThat(List.of(tally.clicks(), tally.botClicks(), tally.lateVisits()))
                .isEqualTo(Stream.of(Visit.Kind.values())
                        .map(kind -> of(visits, kind).count())
                        .toList());
        Map<Integer, Long> series = new HashMap<>();
        tally.forEachQuarter(series::put);
        assertThat(series).isEqualTo(count(visits, Visit.Kind.CLICK, click -> QuarterHours.of(click.time())));
        for (Dimension dimension : List.of(Dimension.REFERRER, Dimension.UTM_SOURCE)) {
            assertThat(counts(tally.breakdown(dimension)))
                    .isEqualTo(count(
                            visits, Visit.Kind.CLICK, click -> click.visit().value(dimension)));
        }
        for (Dimension dimension : List.of(Dimension.REASON, Dimension.BOT_NETWORK)) {
            assertThat(counts(tally.taggedBreakdown(dimension, Visit.Kind.BOT)))
                    .isEqualTo(
                            count(visits, Visit.Kind.BOT, click -> click.visit().value(dimension)));
        }
    }

    private static <T> Map<T, Long> count(List<ParsedClick> visits, Visit.Kind kind, Function<ParsedClick, T> by) {
        return of(visits, kind).collect(groupingBy(by, counting()));
    }

    private static Stream<ParsedClick> of(List<ParsedClick> visits, Visit.Kind kind) {
        return visits.stream().filter(click -> click.visit().kind() == kind);
    }

    private static Map<String, Long> counts(ValueCounts counts) {
        return counts.top(500).stream().collect(toMap(ValueCounts.Count::value, ValueCounts.Count::clicks));
    }

    private static List<ClickRef> refs(List<ParsedClick> clicks) {
        return clicks.stream()
                .map(click -> new ClickRef(click.shard(), click.id()))
                .toList();
    }

    private static Tally sum(TallyScope scope, int from, int to) {
        return TestDatabase.bean(TallyStore.class).sum(scope, from, to);
    }
}
