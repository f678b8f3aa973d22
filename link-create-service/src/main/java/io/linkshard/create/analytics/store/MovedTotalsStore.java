package io.linkshard.create.analytics.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summarizingLong;
import static java.util.stream.Collectors.summingLong;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.platform.mysql.MonthNumbers;
import io.linkshard.create.platform.mysql.ShardTable;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.namedparam.MapSqlParameterSource;
import org.springframework.jdbc.core.namedparam.NamedParameterJdbcTemplate;
import org.springframework.jdbc.core.namedparam.SqlParameterSource;

/** Brings links' counters and a workspace's usage in line with visits that were moved, all to the same kind. */
final class MovedTotalsStore {
    private static final String MORE_CLICKS = """
            UPDATE %1$s SET clicks = clicks + :moved, bot_clicks = bot_clicks - :moved,
            first_click_at = LEAST(COALESCE(first_click_at, :first), :first),
            last_click_at = GREATEST(COALESCE(last_click_at, :last), :last)
            WHERE domain_id = :domain AND code = :code""";

    /**
     * Each assignment sees those before it. A time that may have been a moved visit's is looked up in the click log. If
     * retention has removed all of the link's other clicks, the first one's time is the only one still known.
     */
    private static final String FEWER_CLICKS = """
            UPDATE %1$s SET clicks = clicks - :moved, bot_clicks = bot_clicks + :moved,
            first_click_at = CASE WHEN clicks = 0 THEN NULL WHEN first_click_at < :first THEN first_click_at
                ELSE COALESCE((%2$s AND id >= :firstId ORDER BY id LIMIT 1), first_click_at) END,
            last_click_at = CASE WHEN clicks = 0 THEN NULL WHEN last_click_at > :last THEN last_click_at
                ELSE COALESCE((%2$s AND id < :endId ORDER BY id DESC LIMIT 1), first_click_at) END
            WHERE domain_id = :domain AND code = :code""";

    private MovedTotalsStore() {}

    /** @param moved as they now are, also in the click log */
    static void writeLinkCounts(JdbcTemplate jdbc, int shard, List<ParsedClick> moved) {
        // A row of release 0.1.0 has its kind only in packed.
        String clickTimes = "SELECT CAST(CONV(HEX(LEFT(id, 6)), 16, 10) AS SIGNED) FROM " + ShardTable.CLICK.of(shard)
                + " FORCE INDEX (by_link) WHERE domain_id = :domain AND code = :code AND ASCII(packed) = "
                + Visit.Kind.CLICK.code();
        String update = isClick(moved.get(0)) ? MORE_CLICKS : FEWER_CLICKS;
        Map<LinkKey, LongSummaryStatistics> times =
                moved.stream().collect(groupingBy(ParsedClick::key, TreeMap::new, summarizingLong(ParsedClick::time)));
        new NamedParameterJdbcTemplate(jdbc)
                .batchUpdate(
                        update.formatted(ShardTable.LINK_COUNT.of(shard), clickTimes),
                        times.entrySet().stream()
                                .map(link -> parameters(link.getKey(), link.getValue()))
                                .toArray(SqlParameterSource[]::new));
    }

    static void writeUsage(JdbcTemplate jdbc, long workspace, int homeShard, List<ParsedClick> moved) {
        moved.stream()
                .collect(groupingBy(
                        click -> MonthNumbers.of(click.time()), summingLong(click -> isClick(click) ? 1 : -1)))
                .forEach((month, clicks) -> jdbc.update("""
                        INSERT INTO click_usage VALUES (?,?,?,?,?,0) ON DUPLICATE KEY UPDATE
                        clicks = clicks + VALUES(clicks), bot_clicks = bot_clicks + VALUES(bot_clicks)""", workspace, month, homeShard, clicks, -clicks));
    }

    private static SqlParameterSource parameters(LinkKey link, LongSummaryStatistics times) {
        return new MapSqlParameterSource()
                .addValue("domain", link.domainId())
                .addValue("code", link.code().value().getBytes(UTF_8))
                .addValue("moved", times.getCount())
                .addValue("first", times.getMin())
                .addValue("last", times.getMax())
                .addValue("firstId", ClickIds.firstAt(times.getMin()))
                .addValue("endId", ClickIds.firstAt(times.getMax() + 1));
    }

    private static boolean isClick(ParsedClick click) {
        return click.visit().kind() == Visit.Kind.CLICK;
    }
}
