package io.linkshard.create.analytics.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.create.analytics.store.QuarterHours;
import io.linkshard.create.platform.input.Input;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatsQueryTest {
    private static final Instant NOW = Instant.parse("2026-06-15T10:07:00Z");

    @Test
    void indiasDaysAndHoursStartOnTheHalfHour() {
        assertThat(starts("2026-03-01", "2026-03-02", "day", "Asia/Kolkata"))
                .containsExactly(Instant.parse("2026-02-28T18:30:00Z"), Instant.parse("2026-03-01T18:30:00Z"));
        assertThat(starts("2026-03-01T00:00:00Z", "2026-03-01T01:00:00Z", "hour", "Asia/Kolkata"))
                .containsExactly(Instant.parse("2026-02-28T23:30:00Z"), Instant.parse("2026-03-01T00:30:00Z"));
    }

    @Test
    void theDaysTheClocksChangeHave23And25Hours() {
        assertThat(starts("2026-03-29", "2026-03-29", "hour", "Europe/Berlin")).hasSize(23);
        assertThat(starts("2026-10-25", "2026-10-25", "hour", "Europe/Berlin")).hasSize(25);
        assertThat(starts("2026-04-05", "2026-04-05", "hour", "Australia/Lord_Howe"))
                .hasSize(24);
        assertThat(starts("2011-12-29", "2011-12-31", "day", "Pacific/Apia")).hasSize(2);
    }

    @Test
    void everyZoneHasEachDayOfAYearOnce() {
        for (String zone : ZoneId.getAvailableZoneIds()) {
            assertThat(starts("2025-01-01", "2025-12-31", "day", zone))
                    .as(zone)
                    .hasSize(365)
                    .isSorted()
                    .allMatch(start -> start.toEpochMilli() % QuarterHours.MILLIS == 0);
        }
    }

    @Test
    void withoutARangeTheSeriesEndsNow() {
        assertThat(starts("", "", "hour", "")).hasSize(24).endsWith(Instant.parse("2026-06-15T10:00:00Z"));
        assertThat(starts("", "", "", "")).hasSize(30).endsWith(Instant.parse("2026-06-15T00:00:00Z"));
        assertThat(starts("", "", "month", "")).hasSize(12).endsWith(Instant.parse("2026-06-01T00:00:00Z"));
    }

    @Test
    void theRangeIsWidenedToQuarterHoursAndAPlusMayComeAsASpace() {
        StatsQuery query =
                new ReportParameters("2026-01-01T10:20:00 01:00", "2026-01-01T10:31:00Z", null, null).toQuery(NOW);
        assertThat(query.from()).isEqualTo("2026-01-01T09:15:00Z");
        assertThat(query.to()).isEqualTo("2026-01-01T10:45:00Z");
    }

    @Test
    void weeksStartOnMonday() {
        assertThat(starts("2026-03-29", "2026-03-30", "week", "Europe/Berlin"))
                .containsExactly(Instant.parse("2026-03-22T23:00:00Z"), Instant.parse("2026-03-29T22:00:00Z"));
        assertThat(starts("", "", "week", "")).hasSize(12).endsWith(Instant.parse("2026-06-15T00:00:00Z"));
    }

    @ParameterizedTest
    @CsvSource({
        "2026-03-30, 2026-04-05, day, 2026-03-23T00:00+01:00, 2026-03-30T00:00+02:00",
        "2026-03-30, 2026-03-30, hour, 2026-03-29T00:00+01:00, 2026-03-30T00:00+02:00",
        "2026-03-01, 2026-03-31, month, 2026-02-01T00:00+01:00, 2026-03-01T00:00+01:00",
        "2026-03-11, 2026-03-20, week, 2026-03-01T00:00+01:00, 2026-03-11T00:00+01:00",
        "2026-03-09, 2026-03-15T12:00+01:00, day, 2026-03-02T00:00+01:00, 2026-03-08T12:00+01:00",
        "2026-03-09T10:00+01:00, 2026-03-09T12:30+01:00, hour, 2026-03-09T07:00+01:00, 2026-03-09T09:30+01:00",
        "2026-03-09T10:15+01:00, 2026-03-09T12:30+01:00, day, 2026-03-09T08:00+01:00, 2026-03-09T10:15+01:00"
    })
    void thePeriodBeforeLinesUpWithThisOne(
            String from, String to, String interval, OffsetDateTime start, OffsetDateTime end) {
        Map<String, String> query = Map.of("from", from, "to", to, "interval", interval, "tz", "Europe/Berlin");
        StatsQuery before =
                Input.ofText(query, ReportParameters.class).valid().toQuery(NOW).before();
        assertThat(List.of(before.from(), before.to())).containsExactly(start.toInstant(), end.toInstant());
    }

    private static List<Instant> starts(String from, String to, String interval, String tz) {
        Map<String, String> query = Map.of("from", from, "to", to, "interval", interval, "tz", tz);
        return Input.ofText(query, ReportParameters.class).valid().toQuery(NOW).bucketStarts();
    }
}
