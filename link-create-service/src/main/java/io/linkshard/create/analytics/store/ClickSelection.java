package io.linkshard.create.analytics.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.common.Json;
import io.linkshard.common.code.LinkKey;
import io.linkshard.create.platform.mysql.ShardTable;
import io.linkshard.create.platform.mysql.Sql;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/**
 * A statement's FROM and WHERE for some visits in one shard's click log. It is exact for rows that have their columns.
 * Of the {@link ClickRows#RELEASED} rows it lets too many through, so the reader must test those.
 */
final class ClickSelection {

    private final StringBuilder sql = new StringBuilder();
    private final List<Object> values = new ArrayList<>();
    private final int shard;

    /** @param withReleased false if the range has no rows of the release, which lets MySQL use {@code by_workspace} */
    ClickSelection(int shard, ClickScope scope, ClickFilter filter, boolean withReleased) {
        this.shard = shard;
        LinkKey link = scope.link();
        String index = link != null ? " FORCE INDEX (by_link)" : withReleased ? " FORCE INDEX (PRIMARY)" : "";
        add(" FROM " + ShardTable.CLICK.of(shard) + " c" + index + " WHERE " + range(filter));
        if (link != null) {
            add(
                    " AND domain_id = ? AND code = ?",
                    link.domainId(),
                    link.code().value().getBytes(UTF_8));
        }
        if (scope.domainId() != null) {
            add(" AND domain_id = ?", scope.domainId());
        }
        add(" AND (");
        addColumns(scope, filter);
        if (withReleased) {
            addReleased(scope, filter);
        }
        add(")");
        if (scope.importId() != null) {
            add(" AND " + ofLink("import_id") + " = ?", scope.importId());
        }
    }

    /** Holds no text of the caller's. */
    static String range(ClickFilter filter) {
        return "id >= " + literal(ClickIds.firstAt(Math.max(0, filter.from().toEpochMilli()))) + " AND id < "
                + literal(ClickIds.firstAt(Math.max(0, filter.to().toEpochMilli())));
    }

    static String literal(byte[] id) {
        return "x'" + ClickIds.format(id) + "'";
    }

    String sql() {
        return sql.toString();
    }

    /** Also tells the driver to stream the rows, instead of holding them all. */
    void bind(PreparedStatement statement) throws SQLException {
        statement.setFetchSize(Integer.MIN_VALUE);
        for (int i = 0; i < values.size(); i++) {
            statement.setObject(i + 1, values.get(i));
        }
    }

    private void addColumns(ClickScope scope, ClickFilter filter) {
        if (scope.link() != null) {
            add("workspace_id <> " + ClickRows.RELEASED);
        } else {
            add("workspace_id = ?", scope.workspaceId());
        }
        if (scope.groupIds() != null) {
            add(
                    " AND group_id IN (" + Sql.placeholders(scope.groupIds().size()) + ")",
                    scope.groupIds().toArray());
        }
        if (scope.tag() != null) {
            add(" AND JSON_CONTAINS(tags, ?)", Json.MAPPER.writeValueAsString(scope.tag()));
        }
        Visit.Kind kind = filter.kind().only();
        if (kind != null) {
            add(" AND kind = ?", kind.label());
        }
        for (ValueFilters.Rule rule : filter.values().rules()) {
            add(" AND " + rule.sql(), rule.storedValues().toArray());
        }
    }

    private void addReleased(ClickScope scope, ClickFilter filter) {
        add(" OR workspace_id = " + ClickRows.RELEASED);
        Visit.Kind kind = filter.kind().only();
        if (kind != null) {
            add(" AND ASCII(packed) = " + kind.code());
        }
        if (scope.link() == null) {
            add(" AND " + ofLink("workspace_id") + " = ?", scope.workspaceId());
        }
    }

    /** For a column that never changes. A link's row is never deleted, and lies beside its visits. */
    private String ofLink(String column) {
        return "(SELECT l." + column + " FROM " + ShardTable.LINK.of(shard)
                + " l WHERE l.domain_id = c.domain_id AND l.code = c.code)";
    }

    private void add(String text, Object... parameters) {
        sql.append(text);
        values.addAll(List.of(parameters));
    }
}
