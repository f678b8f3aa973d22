package io.linkshard.create.analytics.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FixedRowsTest {
    private static final FixedRows ROWS = FixedRows.FORMAT;
    private static final int DAY = QuarterHours.dayOf(QuarterHours.of(1_800_000_000_000L));

    @Test
    void aListGivesItsEntriesBackUntilItIsTooLong() {
        List<TallyEntry> entries = new ArrayList<>();
        byte[] row = null;
        for (int i = 0; ; i++) {
            entries.add(entry(i, i, "例え" + i + ".jp"));
            byte[] longer = ROWS.list(entries, TallyRows.MAX_LIST_BYTES);
            if (longer == null) {
                break;
            }
            row = longer;
        }
        assertThat(row.length).isBetween(TallyRows.MAX_LIST_BYTES - 100, TallyRows.MAX_LIST_BYTES);
        assertThat(ROWS.entries(row, DAY)).isEqualTo(entries.subList(0, entries.size() - 1));
    }

    @Test
    void visitorsAreExactForAFewAndWithinTwoPercentForMany() {
        for (int visitors : new int[] {1, 7, 500, 4096, 4097, 20_000, 300_000}) {
            Tally sum = new Tally();
            // Three rows that overlap, each written in two steps.
            for (int part = 0; part < 3; part++) {
                int skipped = part;
                List<TallyEntry> entries = IntStream.range(0, visitors)
                        .filter(visitor -> visitor % 3 != skipped)
                        .mapToObj(visitor -> entry(visitor, visitor, ""))
                        .toList();
                byte[] half = ROWS.sum(null, DAY, entries.subList(0, entries.size() / 2));
                ROWS.addSums(ROWS.sum(half, DAY, entries.subList(entries.size() / 2, entries.size())), DAY, sum);
            }
            double error = visitors <= 500 ? 0 : 0.02 * visitors;
            assertThat((double) sum.visitors()).isBetween(visitors - error, visitors + error);
            assertThat(sum.clicks()).isEqualTo(2L * visitors);
        }
    }

    @Test
    void aLongTailKeepsTheRowSmallAndASteadyLatecomerGetsIn() {
        List<TallyEntry> early = IntStream.range(0, 10 * ValueCounts.MAX_VALUES)
                .mapToObj(i -> entry(0, 1, "early" + i % ValueCounts.MAX_VALUES))
                .toList();
        byte[] row = ROWS.sum(null, DAY, early);
        int batches = 200;
        for (int batch = 0; batch < batches; batch++) {
            List<TallyEntry> entries = new ArrayList<>(Collections.nCopies(3, entry(0, 1, "steady")));
            for (int i = 0; i < 300; i++) {
                entries.add(entry(0, 1, "once" + batch + "." + i));
            }
            row = ROWS.sum(row, DAY, entries);
        }

        Tally sum = new Tally();
        ROWS.addSums(row, DAY, sum);
        ValueCounts.Count first = sum.breakdown(Dimension.REFERRER).top(1).get(0);
        assertThat(first.value()).isEqualTo("steady");
        assertThat(first.clicks()).isBetween(550L, 3L * batches);
        assertThat(sum.breakdown(Dimension.REFERRER).exact()).isFalse();
        assertThat(sum.breakdown(Dimension.COUNTRY).top(5)).containsExactly(new ValueCounts.Count("SE", sum.clicks()));
        assertThat(row.length).isLessThan(10_000);
    }

    private static TallyEntry entry(int quarter, long visitor, String referrer) {
        List<String> values = List.of("SE", "", referrer, "Firefox", "Linux", "desktop", "sv", "");
        return new TallyEntry(
                DAY + quarter % QuarterHours.PER_DAY, new Visit(Visit.Kind.CLICK, Visit.token(visitor), values), "");
    }
}
