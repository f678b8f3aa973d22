package io.linkshard.create.analytics.report;

import static io.linkshard.create.analytics.store.TestClicks.START;
import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.TestDatabase;
import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.analytics.store.ParsedClick;
import io.linkshard.create.analytics.store.TestClicks;
import io.linkshard.create.analytics.store.Visit;
import io.linkshard.create.platform.web.Client;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StatsReporterTest {
    private static final StatsQuery TWO_DAYS =
            new StatsQuery(START, START.plus(Duration.ofDays(2)), Interval.DAY, ZoneId.of("UTC"), 100, true);

    private final StatsReporter reporter = TestDatabase.bean(StatsReporter.class);
    private final long workspace = TestDatabase.newId();
    private final Caller caller = new Caller(1, workspace, Role.VIEWER, false, null, new Client(null, "program"));

    @Test
    void theTopLinksStandOutOfALongTail() {
        LinkKey first = TestClicks.newLink();
        LinkKey second = TestClicks.newLink();
        List<ParsedClick> batch = new ArrayList<>();
        for (int i = 0; i < 3000; i++) {
            LinkKey link = i % 20 == 0 ? first : i % 50 == 1 ? second : TestClicks.newLink();
            ParsedClick click = TestClicks.click(
                    workspace, link, START, TestClicks.visit(Visit.Kind.CLICK, "site" + i + ".example", ""));
            batch.add(new ParsedClick(
                    click.id(), click.time(), link, link.shard(), workspace, 0, List.of("sms"), click.visit()));
            if (batch.size() == 1000) {
                TestClicks.count(batch);
                batch.clear();
            }
        }

        Stats report = reporter.ofWorkspace(caller, null, "sms", TWO_DAYS);
        assertThat(report.clicks()).isEqualTo(3000);
        assertThat(report.topLinks())
                .map(link -> link.code() + "=" + link.clicks())
                .hasSize(10)
                .startsWith(first.code().value() + "=150", second.code().value() + "=60");
        assertThat(report.breakdowns().get("referrer")).hasSize(101).endsWith(new Stats.Share("other", 2900));
    }

    @Test
    void referrersThatAreReallyCalledDirectOrOtherJoinThoseEntries() {
        LinkKey link = TestClicks.newLink();
        TestClicks.count(Stream.of("", "", "", "direct", "direct", "other", "other", "t.co")
                .map(referrer ->
                        TestClicks.click(workspace, link, START, TestClicks.visit(Visit.Kind.CLICK, referrer, "")))
                .toList());

        Stats report = reporter.ofWorkspace(caller, null, null, TWO_DAYS);
        assertThat(report.breakdowns().get("referrer"))
                .containsExactly(new Stats.Share("direct", 5), new Stats.Share("t.co", 1), new Stats.Share("other", 2));
        assertThat(report.series())
                .containsExactly(
                        new Stats.Bucket(START, 8, 8L), new Stats.Bucket(START.plus(Duration.ofDays(1)), 0, 0L));
    }
}
