package io.linkshard.create.analytics.usage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.Problem;
import java.time.Instant;
import java.time.YearMonth;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MonthRangeTest {
    private static final Instant NOW = Instant.parse("2026-06-30T23:59:59Z");

    @Test
    void withoutEndsTheRangeEndsWithThisMonth() {
        assertThat(MonthRange.parse(null, "", 12, NOW).newestFirst())
                .hasSize(12)
                .startsWith(YearMonth.of(2026, 6))
                .endsWith(YearMonth.of(2025, 7));
        assertThat(MonthRange.parse("2016-07", null, 1, NOW).newestFirst()).hasSize(120);
    }

    @ParameterizedTest
    @CsvSource({"2026-13,, from", ",2026-6, to", "1990-01,, from", "2016-06,, from", "2026-03, 2026-02, from"})
    void aBadMonthIsNamed(String from, String to, String field) {
        assertThatExceptionOfType(ApiException.class)
                .isThrownBy(() -> MonthRange.parse(from, to, 1, NOW))
                .satisfies(e ->
                        assertThat(e.errors()).map(Problem.FieldError::field).containsExactly(field));
    }
}
