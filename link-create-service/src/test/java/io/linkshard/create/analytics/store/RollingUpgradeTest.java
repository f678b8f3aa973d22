package io.linkshard.create.analytics.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.TestDatabase;
import io.linkshard.create.platform.mysql.ShardTable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The release and three later versions, two of which have dimensions that do not exist yet, count into the same rows. */
class RollingUpgradeTest {
    private static final Dimension WEATHER = new Dimension(900, "weather", "unknown");
    private static final Dimension TIDE = new Dimension(901, "tide", "none");
    private static final List<List<Dimension>> VERSIONS = List.of(List.of(), List.of(WEATHER), List.of(WEATHER, TIDE));
    private static final int FIRST = QuarterHours.of(TestClicks.START.toEpochMilli());
    private static final int END = FIRST + 2 * QuarterHours.PER_DAY;

    private final TallyStore store = TestDatabase.bean(TallyStore.class);
    private final long workspace = TestDatabase.newId();
    private final LinkKey link = TestClicks.newLink();

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void everyVersionReadsWhatAllOfThemCounted(long seed) {
        Random random = new Random(seed);
        List<ParsedClick> all = new ArrayList<>();
        List<ParsedClick> ofLaterVersions = new ArrayList<>();
        for (int turn = 0; turn < 24; turn++) {
            boolean released = turn == 0 || random.nextInt(3) == 0;
            List<Dimension> known = released ? List.of() : VERSIONS.get(random.nextInt(VERSIONS.size()));
            List<ParsedClick> batch = IntStream.rangeClosed(0, random.nextInt(60))
                    .mapToObj(i -> draw(random, known))
                    .toList();
            if (released) {
                batch.forEach(click -> ReleasedInstance.count(link, QuarterHours.of(click.time()), click.visit()));
            } else {
                TestClicks.count(batch);
                ofLaterVersions.addAll(batch);
            }
            all.addAll(batch);
        }

        assertThat(spans()).as("sums of both formats were written").contains(1, 96, -2, -3);
        checkFixed(ReleasedInstance.read(link), all);
        check(TallyScope.ofLink(link), FIRST, END, all);
        check(TallyScope.ofWorkspace(workspace), FIRST, END, ofLaterVersions);
        for (int i = 0; i < 10; i++) {
            int from = FIRST + random.nextInt(END - FIRST);
            int to = from + 1 + random.nextInt(END - FIRST);
            check(TallyScope.ofLink(link), from, to, all);
            check(TallyScope.ofWorkspace(workspace), from, to, ofLaterVersions);
        }
    }

    @Test
    void aRowOfAnUnknownFormatIsNeitherReadNorChanged() {
        String table = ShardTable.CLICK_TALLY.of(link);
        byte[] unknown = {99, -1, -1};
        TestDatabase.jdbc().update("INSERT INTO " + table + " VALUES (?, -4, ?, ?)", subject(), FIRST, unknown);
        Random random = new Random(4);
        List<ParsedClick> clicks = IntStream.range(0, 400)
                .mapToObj(i -> draw(random, List.of(WEATHER)))
                .toList();
        TestClicks.count(clicks);

        check(TallyScope.ofLink(link), FIRST, END, clicks);
        assertThat(TestDatabase.jdbc()
                        .queryForObject(
                                "SELECT packed FROM " + table + " WHERE subject = ? AND span = -4",
                                byte[].class,
                                (Object) subject()))
                .isEqualTo(unknown);
    }

    @Test
    void visitsWithoutLaterValuesCostNoFurtherRows() {
        TestClicks.count(List.of(TestClicks.click(
                workspace,
                link,
                TestClicks.START,
                TestClicks.visit(Visit.Kind.CLICK, "", "").with(WEATHER, ""))));
        assertThat(spans()).containsExactly(0);
    }

    private ParsedClick draw(Random random, List<Dimension> known) {
        Visit.Kind kind =
                random.nextInt(5) > 0 ? Visit.Kind.CLICK : random.nextBoolean() ? Visit.Kind.BOT : Visit.Kind.LATE;
        Visit visit = TestClicks.visit(kind, "site" + random.nextInt(20), "");
        for (Dimension dimension : known) {
            // Long values, so that the lists fill up.
            visit = visit.with(dimension, (dimension.label() + "雨").repeat(random.nextInt(12)));
        }
        Instant time = QuarterHours.start(FIRST + 6 * random.nextInt((END - FIRST) / 6));
        return TestClicks.click(workspace, link, time, visit);
    }

    private void check(TallyScope scope, int from, int to, List<ParsedClick> counted) {
        Tally tally = store.sum(scope, from, to);
        List<ParsedClick> visits = counted.stream()
                .filter(click -> QuarterHours.of(click.time()) >= from && QuarterHours.of(click.time()) < to)
                .toList();
        checkFixed(tally, visits);
        for (Dimension dimension : List.of(WEATHER, TIDE)) {
            assertThat(toMap(tally.breakdown(dimension))).isEqualTo(plainCount(visits, Visit.Kind.CLICK, dimension));
            for (Visit.Kind kind : Visit.Kind.values()) {
                assertThat(toMap(tally.taggedBreakdown(dimension, kind)))
                        .isEqualTo(plainCount(visits, kind, dimension));
            }
        }
    }

    private static void checkFixed(Tally tally, List<ParsedClick> visits) {
        assertThat(tally.clicks() + tally.botClicks() + tally.lateVisits()).isEqualTo(visits.size());
        for (Dimension dimension : Dimension.ALL) {
            assertThat(toMap(tally.breakdown(dimension)))
                    .as(dimension.label())
                    .isEqualTo(plainCount(visits, Visit.Kind.CLICK, dimension));
        }
    }

    private static Map<String, Long> plainCount(List<ParsedClick> visits, Visit.Kind kind, Dimension dimension) {
        return visits.stream()
                .map(ParsedClick::visit)
                .filter(visit -> visit.kind() == kind)
                .collect(Collectors.groupingBy(visit -> visit.value(dimension), Collectors.counting()));
    }

    private static Map<String, Long> toMap(ValueCounts counts) {
        return counts.top(1000).stream().collect(Collectors.toMap(ValueCounts.Count::value, ValueCounts.Count::clicks));
    }

    private List<Integer> spans() {
        return TestDatabase.jdbc()
                .queryForList(
                        "SELECT DISTINCT span FROM " + ShardTable.CLICK_TALLY.of(link) + " WHERE subject = ?",
                        Integer.class,
                        (Object) subject());
    }

    private byte[] subject() {
        return Subjects.link(link).getBytes(UTF_8);
    }
}
