package io.linkshard.create.analytics.store;

import static io.linkshard.create.analytics.store.TestClicks.START;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.TestDatabase;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.mysql.ShardTable;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The click log's columns in MySQL: the view on them, their index, and the limits of what they can answer. */
class ClickColumnsTest {

    private static final ValueFilters SWEDES = ValueFilters.of(Map.of("country", List.of("SE")));

    private final ClickReader reader = TestDatabase.bean(ClickReader.class);
    private final long workspace = TestDatabase.newId();
    private final LinkKey link = TestClicks.newLink();

    @Test
    void theViewHasTheDocumentedColumns() {
        Visit visit = TestClicks.visit(Visit.Kind.CLICK, "例え.jp", "")
                .with(Dimension.UTM_SOURCE, "poster")
                .with(Dimension.TRIGGER, "qr");
        ParsedClick plain = TestClicks.click(workspace, link, START.plusMillis(1234));
        TestClicks.count(List.of(new ParsedClick(
                plain.id(), plain.time(), link, link.shard(), workspace, 7, List.of("sms"), visit, "2001:db8::")));

        new ClickColumnsJob(
                        TestDatabase.bean(Servers.class),
                        TestDatabase.bean(ClickColumnsStore.class),
                        new ClickLogSettings(Duration.ofDays(90), 1, true))
                .run(false);

        Map<String, Object> row =
                TestDatabase.jdbc().queryForMap("SELECT * FROM clicks WHERE workspace_id = ?", workspace);
        assertThat(String.join(" ", row.keySet()))
                .isEqualTo("id clicked_at workspace_id domain_id code external_id import_id group_id tags kind visitor"
                        + " network country city referrer browser os device language variant utm_source utm_medium"
                        + " utm_campaign utm_term utm_content trigger reason");
        assertThat(row)
                .containsEntry("id", ClickIds.format(plain.id()))
                .containsEntry("clicked_at", LocalDateTime.parse("2026-03-01T00:00:01.234"))
                .containsEntry("code", link.code().value())
                .containsEntry("group_id", 7L)
                .containsEntry("tags", "[\"sms\"]")
                .containsEntry("kind", "click")
                .containsEntry("network", "2001:db8::")
                .containsEntry("referrer", "例え.jp")
                .containsEntry("city", null)
                .containsEntry("utm_source", "poster")
                .containsEntry("trigger", "qr");
    }

    @Test
    void aLargeTableGetsItsIndexAndAnOverlongValueStopsNothing() {
        Visit visit = new Visit(Visit.Kind.CLICK, 1, Collections.nCopies(8, "😀".repeat(300)));
        TestClicks.count(List.of(TestClicks.click(workspace, link, START, visit)));
        count(START, ClickColumnsStore.ROWS_WITHOUT_INDEX);

        TestClicks.fillColumns();

        assertThat(TestDatabase.jdbc()
                        .queryForList(
                                "SHOW INDEX FROM " + ShardTable.CLICK.of(link) + " WHERE Key_name = 'by_workspace'"))
                .hasSize(2);
        assertThat(reader.count(ClickScope.ofWorkspace(workspace), day(START, SWEDES))
                        .clicks())
                .isEqualTo(ClickColumnsStore.ROWS_WITHOUT_INDEX);
    }

    @Test
    void anAnswerThatRetentionHasCutSaysSo() {
        Instant old = Instant.parse("1999-01-01T00:00:00Z");
        // Another test of retention may have been in this shard.
        TestDatabase.jdbc().update("UPDATE click_progress SET removed_until = 0 WHERE shard = ?", link.shard());
        count(old, 10);
        ClickScope scope = ClickScope.ofLink(link);
        assertThat(reader.count(scope, day(old, SWEDES)).completeFrom()).isNull();

        TestDatabase.bean(ClickLogStore.class)
                .deleteOldest(link.shard(), old.plusSeconds(4).toEpochMilli());

        ClickCounts filtered = reader.count(scope, day(old, SWEDES));
        assertThat(filtered.clicks()).isEqualTo(6);
        assertThat(filtered.completeFrom()).isEqualTo(old.plusMillis(3001));
        assertThat(reader.completeFrom(ClickScope.ofWorkspace(workspace), Instant.EPOCH, ClickFilter.END_OF_TIME))
                .isAfter(old.plusSeconds(3));
        ClickCounts whole = reader.count(scope, day(old, ValueFilters.NONE));
        assertThat(whole.clicks()).isEqualTo(10);
        assertThat(whole.completeFrom()).isNull();
        assertThat(reader.completeFrom(scope, old.plusSeconds(4), START)).isNull();
        assertThat(reader.completeFrom(ClickScope.ofWorkspace(TestDatabase.newId()), old, START))
                .as("of a workspace that lost nothing")
                .isNull();
    }

    @Test
    void aFilterOverTooManyVisitsIsRefusedAndTheSumsStillAnswer() {
        count(START, 300);
        count(START.plus(Duration.ofDays(1)), 299);
        ClickReader limited = new MySqlClickReader(
                TestDatabase.bean(TallyStore.class),
                TestDatabase.bean(ClickLogStore.class),
                TestDatabase.bean(ClickScanStore.class),
                TestDatabase.bean(ClickProgressStore.class),
                new ClickLogSettings(Duration.ofDays(90), 299, false),
                Clock.systemUTC());
        ClickScope scope = ClickScope.ofWorkspace(workspace);

        assertThatExceptionOfType(ApiException.class)
                .isThrownBy(() -> limited.count(scope, day(START, SWEDES)))
                .withMessageContaining("300 visits, and the limit is 299")
                .satisfies(e -> assertThat(e.type()).isEqualTo(ErrorType.TOO_COSTLY));
        assertThatExceptionOfType(ApiException.class)
                .isThrownBy(() -> limited.page(link, ClickFilter.CLICKS.withValues(SWEDES), null, 1))
                .withMessageContaining("599 visits");
        assertThat(limited.count(scope, day(START, ValueFilters.NONE)).clicks()).isEqualTo(300);
        assertThat(limited.count(scope, day(START.plus(Duration.ofDays(1)), SWEDES))
                        .clicks())
                .isEqualTo(299);
    }

    private void count(Instant start, int clicks) {
        TestClicks.count(IntStream.range(0, clicks)
                .mapToObj(i -> TestClicks.click(workspace, link, start.plusSeconds(i)))
                .toList());
    }

    private static CountQuery day(Instant start, ValueFilters filters) {
        return new CountQuery(start, start.plus(Duration.ofDays(1)), filters, List.of(start), false, 10, 0);
    }
}
