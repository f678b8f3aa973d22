package io.linkshard.create.link.store;

import io.linkshard.create.link.Link;
import io.linkshard.create.platform.mysql.BulkInsert;
import io.linkshard.create.platform.mysql.MultiRowInsert;
import io.linkshard.create.platform.mysql.ShardTable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.springframework.jdbc.core.JdbcTemplate;

/** Changes to one shard's {@code link_index_N}, which are written in the transaction of their links. */
final class IndexRows {
    private static final int ROWS_A_STATEMENT = 1_000;

    private static final String COLUMNS = "workspace_id, kind, term, created_at, domain_id, code";
    private static final String ONE_ROW =
            "(workspace_id = ? AND kind = ? AND term = ? AND created_at = ? AND domain_id = ? AND code = ?)";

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

    void write(JdbcTemplate transaction, int shard) {
        String table = ShardTable.LINK_INDEX.of(shard);
        // Nobody knows these links' tags any more, so it takes a scan of the workspace's rows to find them.
        withLostTerms.forEach(link -> transaction.update(
                "DELETE FROM " + table + " WHERE workspace_id = ? AND kind IN (?, ?) AND domain_id = ? AND code = ?",
                link.workspaceId(),
                IndexTerm.Kind.TAG.number(),
                IndexTerm.Kind.EXTERNAL_ID.number(),
                link.key().domainId(),
                link.key().code().value()));
        for (int from = 0; from < removed.size(); from += ROWS_A_STATEMENT) {
            List<List<Object>> some = removed.subList(from, Math.min(removed.size(), from + ROWS_A_STATEMENT));
            transaction.update(
                    "DELETE FROM " + table + " WHERE " + String.join(" OR ", Collections.nCopies(some.size(), ONE_ROW)),
                    some.stream().flatMap(List::stream).toArray());
        }
        MultiRowInsert insert =
                new MultiRowInsert(transaction, "INSERT IGNORE INTO " + table + " (" + COLUMNS + ")", "");
        added.forEach(row -> insert.add(row.toArray()));
        insert.flush();
    }

    /** Quicker than {@link #write} for many new links, but it fails if a row is there already. */
    void insertAdded(BulkInsert bulk, int shard) {
        bulk.insert(
                ShardTable.LINK_INDEX.of(shard),
                COLUMNS,
                added.stream().map(List::toArray).toList());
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
