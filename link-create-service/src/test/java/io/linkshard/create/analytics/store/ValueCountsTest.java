package io.linkshard.create.analytics.store;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ValueCountsTest {
    @Test
    void aLongReportHoldsBoundedMemoryAndKeepsASteadyValue() {
        ValueCounts sum = mergeDays(365, 1000);

        assertThat(sum.top(Integer.MAX_VALUE).stream()
                        .mapToLong(count -> count.value().length())
                        .sum())
                .isLessThan(ValueCounts.MAX_MEMORY_BYTES);
        assertThat(sum.exact()).isFalse();
        assertThat(sum.top(1)).containsExactly(new ValueCounts.Count("steady", 2 * 365));
    }

    @Test
    void fiftyThousandOrdinaryValuesStayExact() {
        assertThat(mergeDays(125, 20).exact()).isTrue();
    }

    /** Each day has one value that comes every day, and 400 that never come again. */
    private static ValueCounts mergeDays(int days, int valueLength) {
        ValueCounts sum = new ValueCounts();
        for (int day = 0; day < days; day++) {
            ValueCounts counts = new ValueCounts();
            counts.add("steady");
            counts.add("steady");
            for (int i = 0; i < 400; i++) {
                counts.add(day + "." + i + "x".repeat(valueLength));
            }
            PackedWriter row = new PackedWriter();
            counts.write(row);
            sum.merge(new PackedReader(row.toBytes()));
            sum.limitMemory();
        }
        return sum;
    }
}
