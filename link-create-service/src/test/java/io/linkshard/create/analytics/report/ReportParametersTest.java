package io.linkshard.create.analytics.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.linkshard.create.analytics.store.ClickFilter;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.Problem;
import java.time.Instant;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReportParametersTest {
    private static final Instant NOW = Instant.parse("2026-06-15T10:07:00Z");

    @ParameterizedTest
    @CsvSource({
        "tz=Mars/Olympus, tz",
        "tz=+05:07, tz",
        "interval=year, interval",
        "from=yesterday, from",
        "to=2026-02-30, to",
        "from=2026-02-02&to=2026-02-01, from",
        "from=2020-01-01&interval=hour, interval"
    })
    void aBadParameterOfAReportIsNamed(String query, String field) {
        assertRefused(
                field, () -> read(query, ReportParameters.class).toQuery(NOW).bucketStarts());
    }

    @ParameterizedTest
    @CsvSource({"kind=robot, kind", "format=xml, format", "tz=Mars/Olympus, tz", "from=2026-02-02&to=2026-02-01, from"})
    void aBadParameterOfAClickListIsNamed(String query, String field) {
        assertRefused(field, () -> read(query, ClickParameters.class).toFilter());
    }

    @Test
    void aBreakdownNamesFromOneTo500Values() {
        StatsQuery query = read("tz=", ReportParameters.class).toQuery(NOW);
        assertThat(query.withTop(500).top()).isEqualTo(500);
        assertRefused("top", () -> query.withTop(0));
        assertRefused("top", () -> new DetailParameters(501, null, null).applyTo(query));
    }

    @Test
    void aClickListHasEveryClickUnlessToldAndIncludesItsLastDay() {
        assertThat(read("kind=", ClickParameters.class).toFilter()).isEqualTo(ClickFilter.CLICKS);
        assertThat(read("from=2026-03-01&to=2026-03-01&tz=Asia/Kolkata&kind=all", ClickParameters.class)
                        .toFilter())
                .isEqualTo(new ClickFilter(
                        Instant.parse("2026-02-28T18:30:00Z"),
                        Instant.parse("2026-03-01T18:30:00Z"),
                        ClickFilter.Kind.ALL));
    }

    private static <T extends Record> T read(String query, Class<T> type) {
        Map<String, String> values = Stream.of(query.split("&"))
                .map(pair -> pair.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
        return Input.ofText(values, type).valid();
    }

    private static void assertRefused(String field, ThrowingCallable call) {
        assertThatExceptionOfType(ApiException.class)
                .isThrownBy(call)
                .satisfies(e ->
                        assertThat(e.errors()).map(Problem.FieldError::field).containsExactly(field));
    }
}
