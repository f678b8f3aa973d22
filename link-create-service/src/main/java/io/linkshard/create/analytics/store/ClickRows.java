package io.linkshard.create.analytics.store;

import io.linkshard.common.Json;
import io.linkshard.common.code.LinkKey;
import io.linkshard.create.platform.mysql.BulkInsert;
import io.linkshard.create.platform.mysql.MultiRowInsert;
import io.linkshard.create.platform.mysql.ShardTable;
import io.linkshard.create.platform.mysql.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * The rows of the click log, {@code click_N}. A visit is in its row twice: in columns, which SQL filters by, and in
 * {@code packed}, which is all that release 0.1.0 knows and is the quicker one to read whole. Every write goes through
 * here, so the two agree.
 */
final class ClickRows {

    /** The workspace of a row whose columns are not filled in. Only {@code packed} says anything of its visit. */
    static final long RELEASED = 0;

    /** What {@link #read} needs. */
    static final String SELECTED = "id, domain_id, code, packed, workspace_id, group_id, tags, network";

    /** Those that have a column. */
    static final List<Dimension> DIMENSIONS =
            Stream.concat(Dimension.ALL.stream(), Stream.of(Dimension.REASON)).toList();

    private static final int MAX_VALUE = 255;

    private static final List<String> OF_EVERY_VISIT =
            List.of("packed", "workspace_id", "group_id", "tags", "kind", "visitor", "network");

    private ClickRows() {}

    /** @param homeShard the shard whose rollups count these clicks */
    static void insert(BulkInsert bulk, int shard, int homeShard, List<ParsedClick> clicks) {
        // MySQL takes time for each value that it reads, and most clicks lack most dimensions.
        List<Dimension> present = DIMENSIONS.stream()
                .filter(dimension -> clicks.stream()
                        .anyMatch(click -> !click.visit().value(dimension).isEmpty()))
                .toList();
        bulk.insert(
                ShardTable.CLICK.of(shard),
                String.join(", ", columns(present)) + ", id, domain_id, code, home_shard",
                clicks.stream()
                        .map(click -> values(
                                click,
                                present,
                                click.id(),
                                click.key().domainId(),
                                click.key().code().value(),
                                homeShard))
                        .toList());
    }

    /** Inserts the rows that are not there. */
    static void restore(JdbcTemplate jdbc, int shard, List<CopiedClick> visits) {
        MultiRowInsert insert = new MultiRowInsert(
                jdbc,
                "INSERT IGNORE INTO " + ShardTable.CLICK.of(shard) + " (" + String.join(", ", columns(DIMENSIONS))
                        + ", id, domain_id, code, home_shard, moved)",
                "");
        for (CopiedClick visit : visits) {
            ParsedClick click = visit.click();
            insert.add(values(
                    click,
                    DIMENSIONS,
                    click.id(),
                    click.key().domainId(),
                    click.key().code().value(),
                    visit.homeShard(),
                    visit.moved()));
        }
        insert.flush();
    }

    /** Rewrites the rows with these ids, and marks them as moved to another kind. */
    static void update(JdbcTemplate jdbc, int shard, List<ParsedClick> clicks) {
        update(jdbc, shard, clicks, ", moved = TRUE WHERE id = ?");
    }

    /** Rewrites the rows with these ids for an erasure, which changes no row's kind. */
    static void anonymize(JdbcTemplate jdbc, int shard, List<ParsedClick> clicks) {
        update(jdbc, shard, clicks, " WHERE id = ?");
    }

    /** Fills in rows of the release, but for those that somebody else has written meanwhile. */
    static void fillIn(JdbcTemplate jdbc, int shard, List<ParsedClick> clicks) {
        update(jdbc, shard, clicks, " WHERE id = ? AND workspace_id = " + RELEASED);
    }

    /** A row that is {@link #RELEASED} has no workspace, group or tags yet: see {@link ReleasedClicks}. */
    static ParsedClick read(ResultSet row) throws SQLException {
        byte[] id = row.getBytes("id");
        LinkKey key = Sql.key(row);
        String tags = row.getString("tags");
        return new ParsedClick(
                id,
                ClickIds.time(id),
                key,
                key.shard(),
                row.getLong("workspace_id"),
                row.getLong("group_id"),
                tags == null ? List.of() : List.of(Json.MAPPER.readValue(tags, String[].class)),
                Visit.unpack(row.getBytes("packed")),
                row.getString("network"));
    }

    private static void update(JdbcTemplate jdbc, int shard, List<ParsedClick> clicks, String ending) {
        jdbc.batchUpdate(
                "UPDATE " + ShardTable.CLICK.of(shard) + " FORCE INDEX (PRIMARY) SET "
                        + String.join(" = ?, ", columns(DIMENSIONS)) + " = ?" + ending,
                clicks.stream()
                        .map(click -> values(click, DIMENSIONS, (Object) click.id()))
                        .toList());
    }

    private static List<String> columns(List<Dimension> dimensions) {
        return Stream.concat(OF_EVERY_VISIT.stream(), dimensions.stream().map(Dimension::column))
                .toList();
    }

    /** For the {@link #columns}, and then the rest. */
    private static @Nullable Object[] values(ParsedClick click, List<Dimension> dimensions, Object... rest) {
        Visit visit = click.visit();
        @Nullable Object[] values = new Object[OF_EVERY_VISIT.size() + dimensions.size() + rest.length];
        int index = 0;
        values[index++] = visit.pack();
        values[index++] = click.workspace();
        values[index++] = click.group();
        values[index++] = click.tags().isEmpty() ? null : Json.MAPPER.writeValueAsString(click.tags());
        values[index++] = visit.kind().label();
        values[index++] = visit.visitor();
        values[index++] = click.network();
        for (Dimension dimension : dimensions) {
            String value = visit.value(dimension);
            // One value that MySQL refused, such as a city from a strange file, would stop the whole shard's counting.
            boolean fits = value.length() <= MAX_VALUE
                    || dimension.equals(Dimension.VARIANT)
                    || value.codePointCount(0, value.length()) <= MAX_VALUE;
            values[index++] = fits ? value : value.substring(0, value.offsetByCodePoints(0, MAX_VALUE));
        }
        System.arraycopy(rest, 0, values, index, rest.length);
        return values;
    }
}
