package io.linkshard.create.link.search;

import io.linkshard.create.link.LinkOptions;
import io.linkshard.create.link.store.IndexTerm;
import java.util.List;
import java.util.stream.Stream;

/**
 * An index to go through for a filter's links. In SQL the link is {@code l} and its counts are {@code c}.
 *
 * @param alias of the table that has the index
 * @param ranges that together hold every link which the filter accepts
 * @param order in which each range lies
 */
record IndexScan(String table, String alias, List<Clause> ranges, LinkOrder.Sort order) {
    static IndexScan byTime(long workspaceId) {
        return new IndexScan(
                "{link} l FORCE INDEX (by_time)",
                "l",
                List.of(Clause.of("l.workspace_id = ?", workspaceId)),
                LinkOrder.Sort.CREATED_AT);
    }

    static IndexScan byUrl(long workspaceId, String url) {
        return new IndexScan(
                "{link} l FORCE INDEX (by_url)",
                "l",
                List.of(Clause.of("l.workspace_id = ? AND l.url_digest = ?", workspaceId, LinkOptions.digest(url))),
                LinkOrder.Sort.CREATED_AT);
    }

    static IndexScan byTerms(long workspaceId, List<IndexTerm> terms) {
        List<Clause> ranges = terms.stream()
                .map(term -> Clause.of(
                        "i.workspace_id = ? AND i.kind = ? AND i.term = ?",
                        workspaceId,
                        term.kind().number(),
                        term.value()))
                .toList();
        return new IndexScan("{index} i", "i", ranges, LinkOrder.Sort.CREATED_AT);
    }

    /** Counts that an older instance began have workspace 0 for a while. No index is forced, since it may still be building. */
    static IndexScan byClicks(long workspaceId, LinkOrder.Sort order, long minClicks) {
        String clicked = order == LinkOrder.Sort.CLICKS ? "c.clicks >= " + minClicks : "c.last_click_at IS NOT NULL";
        List<Clause> ranges = Stream.of(workspaceId, 0L)
                .map(id -> Clause.of("c.workspace_id = ? AND " + clicked, id))
                .toList();
        return new IndexScan("{count} c", "c", ranges, order);
    }

    /** The table, joined to the link and, if asked, to its counts. */
    String joined(boolean withCounts) {
        String link =
                " STRAIGHT_JOIN {link} l FORCE INDEX (PRIMARY) ON l.domain_id = %1$s.domain_id AND l.code = %1$s.code"
                        .formatted(alias);
        return table
                + (alias.equals("l") ? "" : link)
                + (withCounts && !alias.equals("c")
                        ? " LEFT JOIN {count} c ON c.domain_id = l.domain_id AND c.code = l.code"
                        : "");
    }
}
