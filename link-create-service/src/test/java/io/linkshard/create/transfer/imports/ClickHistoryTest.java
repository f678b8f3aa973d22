package io.linkshard.create.transfer.imports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.TestDatabase;
import io.linkshard.create.account.Caller;
import io.linkshard.create.account.TestAccount;
import io.linkshard.create.analytics.report.Interval;
import io.linkshard.create.analytics.report.Stats;
import io.linkshard.create.analytics.report.StatsQuery;
import io.linkshard.create.analytics.report.StatsReporter;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.store.LinkReader;
import io.linkshard.create.link.view.LinkView;
import io.linkshard.create.link.view.LinkViews;
import io.linkshard.create.platform.mysql.ShardTable;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Single clicks go from a file through the job into the reports. */
class ClickHistoryTest {
    private static final String FIREFOX = "Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0";
    private static final Instant DAY = Instant.parse("2019-03-04T00:00:00Z");
    private static final StatsQuery TWO_DAYS =
            new StatsQuery(DAY, DAY.plus(Duration.ofDays(2)), Interval.DAY, ZoneId.of("UTC"), 100, false);

    private final Caller owner = TestAccount.create().caller();
    private final StatsReporter reporter = TestDatabase.bean(StatsReporter.class);
    private final String code = "h" + TestDatabase.newId();
    private final String dump = """
            INSERT INTO yourls_log VALUES
            (1,'2019-03-04 10:00:00','CODE','https://t.co/x?secret','FIREFOX','203.0.113.77','DE'),
            (2,'2019-03-04 10:00:00','CODE','direct','FIREFOX','203.0.113.77','DE'),
            (3,'2019-03-05 23:30:00','CODE','direct','FIREFOX','2001:db8::77',''),
            (4,'2019-03-05 11:00:00','CODE','direct','Googlebot/2.1','203.0.113.77','US'),
            (5,'2019-03-05 11:00:00','CODEgone','direct','FIREFOX','203.0.113.77','US'),
            (6,'0000-00-00 00:00:00','CODE','direct','FIREFOX','203.0.113.77','US');
            INSERT INTO yourls_url VALUES ('CODE','https://example.com/a','A','2019-01-01 00:00:00','203.0.113.77',4);
            """.replace("CODE", code).replace("FIREFOX", FIREFOX);

    @Test
    void aDumpsClicksAreInTheReportsOnTheirDatesAndNotInTheUsage() throws IOException {
        ImportView done = run(owner, dump, "tags=old");

        assertThat(done)
                .extracting(ImportView::rows, ImportView::created, ImportView::failed)
                .containsExactly(1L, 1L, 0L);
        assertThat(done.history()).isEqualTo(new ImportView.History(6, 4, 0, 2));
        for (Stats stats :
                List.of(reporter.ofLink(link(), TWO_DAYS), reporter.ofWorkspace(owner, null, "old", TWO_DAYS))) {
            assertThat(stats.series()).extracting(Stats.Bucket::clicks).containsExactly(2L, 1L);
            assertThat(stats.botClicks()).isOne();
            assertThat(stats.breakdowns().get("country")).contains(new Stats.Share("DE", 2));
            assertThat(stats.breakdowns().get("referrer")).contains(new Stats.Share("t.co", 1));
            assertThat(stats.breakdowns().get("browser")).containsExactly(new Stats.Share("Firefox", 3));
        }
        assertThat(TestDatabase.bean(LinkViews.class).of(link()))
                .extracting(LinkView::clicks, LinkView::importedClicks)
                .containsExactly(0L, 4L);
        assertThat(TestDatabase.jdbc()
                        .queryForList("SELECT * FROM click_usage WHERE workspace_id = ?", owner.workspaceId()))
                .isEmpty();
        assertThat(TestDatabase.bean(ImportStore.class)
                        .batch(done.id(), 1)
                        .rows()
                        .toString())
                .contains(code)
                .doesNotContain("113.77", "::77", "secret");
    }

    @Test
    void aClickCountsOnceWhateverBringsItAgain() throws IOException {
        run(owner, dump, "dryRun=true");
        run(owner, dump);
        // As retention would.
        TestDatabase.jdbc().update("DELETE FROM " + ShardTable.CLICK.of(link().key()) + " WHERE code = ?", code);
        String csv =
                "click_id,click_time,shorturl,referrer,user_agent,ip_address,country_code\n" + "2,2019-03-04 10:00,"
                        + code + ",direct,x,,DE\n7,2019-03-04 10:00," + code + ",direct,\"" + FIREFOX + "\",,DE";

        assertThat(run(owner, dump, "tz=Asia/Shanghai").history()).isEqualTo(new ImportView.History(6, 0, 4, 2));
        assertThat(run(owner, csv).history()).isEqualTo(new ImportView.History(2, 1, 1, 0));
        assertThat(reporter.ofLink(link(), TWO_DAYS).clicks()).isEqualTo(4);
    }

    @Test
    void clicksNeverReachAnotherWorkspacesLink() throws IOException {
        assertThat(run(owner, dump, "skipClicks=true").history()).isNull();

        assertThat(run(TestAccount.create().caller(), dump).history()).isEqualTo(new ImportView.History(6, 0, 0, 6));
        assertThat(reporter.ofLink(link(), TWO_DAYS).clicks()).isZero();
    }

    @Test
    void shlinksVisitsOfOneSecondAreToldApartByTheirOrder() throws IOException {
        run(owner, dump, "skipClicks=true");
        String visit = """
                {"date": "2019-03-05T01:00:00+02:00", "referer": null, "userAgent": "%s", "potentialBot": false,
                 "visitLocation": {"countryCode": "FR", "cityName": "Lyon"}%s}""";
        String named = visit.formatted(FIREFOX, ", \"visitedUrl\": \"https://s.example/" + code + "?a=1\"");
        String nameless = visit.formatted(FIREFOX, "").repeat(3);

        assertThat(run(owner, "{\"visits\": {\"data\": [" + named + "," + named + "]}}")
                        .history())
                .isEqualTo(new ImportView.History(2, 2, 0, 0));
        assertThatThrownBy(() -> run(owner, nameless)).hasMessageContaining("option visitsOf");
        assertThat(run(owner, nameless, "visitsOf=" + code).history()).isEqualTo(new ImportView.History(3, 1, 2, 0));
        Stats stats = reporter.ofLink(link(), TWO_DAYS);
        assertThat(stats.series()).extracting(Stats.Bucket::clicks).containsExactly(3L, 0L);
        assertThat(stats.breakdowns().get("city")).containsExactly(new Stats.Share("Lyon, FR", 3));
    }

    private Link link() {
        return TestDatabase.bean(LinkReader.class).require(owner, LinkKey.of(LinkKey.DEFAULT_DOMAIN, code));
    }

    private static ImportView run(Caller caller, String file, String... options) throws IOException {
        try (Upload upload = new Upload()) {
            Files.writeString(upload.file, file);
            long id = TestDatabase.bean(ImportStarter.class).start(caller, upload, ParsedFile.options(options), null);
            for (int batch = 0; batch < 2; batch++) {
                TestDatabase.bean(ImportJob.class).runNextBatch(id);
            }
            ImportView done = TestDatabase.bean(Imports.class).get(caller, id);
            assertThat(done.state()).isEqualTo("done");
            return done;
        }
    }
}
