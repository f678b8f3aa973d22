package io.linkshard.create.analytics.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.common.Json;
import io.linkshard.common.code.LinkKey;
import io.linkshard.create.platform.mysql.ShardTable;
import io.linkshard.create.platform.mysql.Sql;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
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

    private static final List<String> WRITTEN = Stream.concat(
                    Stream.of("packed", "workspace_id", "group_id", "tags", "kind", "visitor", "network"),
                    DIMENSIONS.stream().map(Dimension::column))
            .toList();

    private interface Binder<T> {
        void bind(PreparedStatement statement, T row) throws SQLException;
    }

    private ClickRows() {}

    /** @param homeShard the shard whose rollups count these clicks */
    static void insert(JdbcTemplate jdbc, int shard, int homeShard, List<ParsedClick> clicks) {
        batch(
                jdbc,
                "INSERT INTO " + ShardTable.CLICK.of(shard) + " (" + String.join(", ", WRITTEN)
                        + ", id, domain_id, code, home_shard) VALUES (" + Sql.placeholders(WRITTEN.size() + 4) + ")",
                clicks,
                (statement, click) -> {
                    bind(statement, click);
                    statement.setInt(WRITTEN.size() + 2, click.key().domainId());
                    statement.setBytes(
                            WRITTEN.size() + 3, click.key().code().value().getBytes(UTF_8));
                    statement.setInt(WRITTEN.size() + 4, homeShard);
                });
    }

    /** Inserts the rows that are not there. */
    static void restore(JdbcTemplate jdbc, int shard, List<CopiedClick> visits) {
        batch(
                jdbc,
                "INSERT IGNORE INTO " + ShardTable.CLICK.of(shard) + " (" + String.join(", ", WRITTEN)
                        + ", id, domain_id, code, home_shard, moved) VALUES (" + Sql.placeholders(WRITTEN.size() + 5)
                        + ")",
                visits,
                (statement, visit) -> {
                    bind(statement, visit.click());
                    statement.setInt(WRITTEN.size() + 2, visit.click().key().domainId());
                    statement.setString(
                            WRITTEN.size() + 3, visit.click().key().code().value());
                    statement.setInt(WRITTEN.size() + 4, visit.homeShard());
                    statement.setBoolean(WRITTEN.size() + 5, visit.moved());
                });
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
        batch(
                jdbc,
                "UPDATE " + ShardTable.CLICK.of(shard) + " FORCE INDEX (PRIMARY) SET " + String.join(" = ?, ", WRITTEN)
                        + " = ?" + ending,
                clicks,
                ClickRows::bind);
    }

    private static <T> void batch(JdbcTemplate jdbc, String sql, List<T> rows, Binder<T> binder) {
        jdbc.execute(sql, (PreparedStatement statement) -> {
            for (T row : rows) {
                binder.bind(statement, row);
                statement.addBatch();
            }
            return statement.executeBatch();
        });
    }

    /** The {@link #WRITTEN} columns, and then the id. */
    private static void bind(PreparedStatement statement, ParsedClick click) throws SQLException {
        Visit visit = click.visit();
        int index = 0;
        statement.setBytes(++index, visit.pack());
        statement.setLong(++index, click.workspace());
        statement.setLong(++index, click.group());
        statement.setString(++index, click.tags().isEmpty() ? null : Json.MAPPER.writeValueAsString(click.tags()));
        statement.setString(++index, visit.kind().label());
        statement.setInt(++index, visit.visitor());
        statement.setString(++index, click.network());
        for (Dimension dimension : DIMENSIONS) {
            String value = visit.value(dimension);
            // One value that MySQL refused, such as a city from a strange file, would stop the whole shard's counting.
            boolean fits = dimension.equals(Dimension.VARIANT) || value.codePointCount(0, value.length()) <= MAX_VALUE;
            statement.setString(++index, fits ? value : value.substring(0, value.offsetByCodePoints(0, MAX_VALUE)));
        }
        statement.setBytes(++index, click.id());
    }
}
