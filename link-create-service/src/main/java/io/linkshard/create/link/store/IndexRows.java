package io.linkshard.create.link.store;

import io.linkshard.create.link.Link;
import io.linkshard.create.platform.mysql.BulkInsert;
import io.linkshard.create.platform.mysql.MultiRowInsert;
import io.linkshard.create.platform.mysql.Server;
import io.linkshard.create.platform.mysql.ShardTable;
import io.linkshard.create.platform.mysql.Sql;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import org.springframework.jdbc.core.JdbcTemplate;

/** Changes to one shard's {@code link_index_N}, which are written in the transaction of their links. */
final class IndexRows {
    private static final int ROWS_A_STATEMENT = 1_000;

    private static final String NAMES = "workspace_id, kind, term, created_at, domain_id, code";
    private static final String COLUMNS = " (" + NAMES + ")";

    private final List<List<Object>> added = new ArrayList<>();
    private final List<List<Object>> removed = new ArrayList<>();

    private final List<Link> withLostTerms = new ArrayList<>();

    IndexRows created(Collection<Link> links) {
        links.forEach(link -> IndexTerm.of(link).forEach(term -> added.add(row(link, term))));
        return this;
    }

    IndexRows edited(Link before, Link after) {
        Set<IndexTerm> old = IndexTerm.of(before);
        Set<IndexTerm> current = IndexTerm.of(after);
        if (before.damaged()) {
            withLostTerms.add(before);
        }
        // An archived link may have been indexed while its history was missing.
        boolean allAnew = before.tier() == Link.Tier.ARCHIVED;
        current.stream().filter(term -> allAnew || !old.contains(term)).forEach(term -> added.add(row(after, term)));
        return remove(
                after, old.stream().filter(term -> !current.contains(term)).toList());
    }

    IndexRows remove(Link link, Collection<IndexTerm> terms) {
        terms.forEach(term -> removed.add(row(link, term)));
        return this;
    }

    /** @param table the logical name in a transaction through ShardingSphere, and otherwise the physical one */
    void write(JdbcTemplate transaction, String table) {
        // Nobody knows these links' tags any more, so it takes a scan of the workspace's rows to find them.
        withLostTerms.forEach(link -> transaction.update(
                "DELETE FROM " + table + " WHERE workspace_id = ? AND kind IN (?, ?) AND domain_id = ? AND code = ?",
                link.workspaceId(),
                IndexTerm.Kind.TAG.number(),
                IndexTerm.Kind.EXTERNAL_ID.number(),
                link.key().domainId(),
                link.key().code().value()));
        inStatements(
                transaction,
                removed,
                rows -> "DELETE FROM " + table + " WHERE "
                        + String.join(
                                " OR ",
                                Collections.nCopies(
                                        rows,
                                        "(workspace_id = ? AND kind = ? AND term = ? AND created_at = ? AND domain_id = ? AND code = ?)")));
        inStatements(
                transaction,
                added,
                rows -> "INSERT IGNORE INTO " + table + COLUMNS + " VALUES " + Sql.rowPlaceholders(rows, 6));
    }

    /** Quicker than {@link #write}, for new links in a transaction on a {@link Server}. */
    void insertAdded(JdbcTemplate transaction, int shard) {
        MultiRowInsert insert =
                new MultiRowInsert(transaction, "INSERT IGNORE INTO " + ShardTable.LINK_INDEX.of(shard) + COLUMNS, "");
        added.forEach(row -> insert.add(row.toArray()));
        insert.flush();
    }

    /** Quicker still for many, but it fails if a row is there already. */
    void insertAdded(BulkInsert bulk, int shard) {
        bulk.insert(
                ShardTable.LINK_INDEX.of(shard),
                NAMES,
                added.stream().map(List::toArray).toList());
    }

    private static void inStatements(JdbcTemplate transaction, List<List<Object>> rows, IntFunction<String> sql) {
        for (int from = 0; from < rows.size(); from += ROWS_A_STATEMENT) {
            List<List<Object>> some = rows.subList(from, Math.min(rows.size(), from + ROWS_A_STATEMENT));
            transaction.update(
                    sql.apply(some.size()), some.stream().flatMap(List::stream).toArray());
        }
    }

    private static List<Object> row(Link link, IndexTerm term) {
        return List.of(
                link.workspaceId(),
                term.kind().number(),
                term.value(),
                link.createdAt().toEpochMilli(),
                link.key().domainId(),
                link.key().code().value());
    }
}
