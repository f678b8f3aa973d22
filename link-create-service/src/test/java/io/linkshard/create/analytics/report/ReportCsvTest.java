package io.linkshard.create.analytics.report;

import static io.linkshard.create.analytics.store.TestClicks.START;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.TestDatabase;
import io.linkshard.create.analytics.store.TestClicks;
import io.linkshard.create.analytics.store.Visit;
import io.linkshard.create.platform.csv.CsvWriter;
import java.io.ByteArrayOutputStream;
import java.time.ZoneId;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ReportCsvTest {

    @Test
    void theFileHasEveryFigureOfItsReport() {
        long workspace = TestDatabase.newId();
        LinkKey link = TestClicks.newLink();
        TestClicks.count(Stream.of("CLICK a.co", "CLICK a.co", "CLICK b.co", "BOT a.co", "BOT a.co", "LATE a.co")
                .map(visit -> visit.split(" "))
                .map(visit -> TestClicks.click(
                        workspace, link, START, TestClicks.visit(Visit.Kind.valueOf(visit[0]), visit[1], "")))
                .toList());
        StatsQuery query = new StatsQuery(START, START.plusSeconds(86_400), Interval.DAY, ZoneId.of("UTC"), 1, true);
        Stats report = TestDatabase.bean(StatsReporter.class)
                .ofWorkspace(workspace, ReportScope.ALL, query.withPrevious(true));

        ByteArrayOutputStream file = new ByteArrayOutputStream();
        ReportCsv.write(report, new CsvWriter(file));

        assertThat(file.toString(UTF_8).lines())
                .contains(
                        "total,UTC,3,3",
                        "botClicks,,2,",
                        "lateVisits,,1,",
                        "day,2026-03-01 00:00,3,3",
                        "referrer,a.co,2,",
                        "referrer,other,1,",
                        "bots.reason,unknown,2,",
                        "previous.day,2026-02-28 00:00,0,0");
    }
}
