package io.linkshard.create.analytics.report;

import static java.util.Objects.requireNonNullElse;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.analytics.store.ClickIds;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.search.LinkFilter;
import io.linkshard.create.link.search.LinkSearch;
import io.linkshard.create.link.store.LinkReader;
import io.linkshard.create.platform.csv.CsvWriter;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.mysql.Sql;
import io.linkshard.create.platform.web.Page;
import io.linkshard.create.shortdomain.Domains;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Reads single visits, newest first. No connection is held while a download waits for its reader. */
@Component
public final class ClickLog {
    /** A visit names its variant by a URL of up to 8 KB, so this many hold about 4 MB at most. */
    private static final int ROWS_A_QUERY = 500;
    /** A link with no more visits than this is read together with others. */
    private static final int FEW_VISITS = 10;

    private static final List<String> HEADER = Stream.concat(
                    Stream.of("shortUrl", "code", "externalId", "url"), ClickView.COLUMNS.stream())
            .toList();

    private final Servers servers;
    private final Domains domains;
    private final LinkSearch search;

    ClickLog(Servers servers, Domains domains, LinkSearch search) {
        this.servers = servers;
        this.domains = domains;
        this.search = search;
    }

    /** @param link one that the caller may see, from {@link LinkReader#require} */
    public Page<ClickView> page(Link link, ClickFilter filter, @Nullable String cursor, int limit) {
        String older = "";
        if (cursor != null && !cursor.isEmpty()) {
            if (!cursor.matches("[0-9a-f]{32}")) {
                throw Page.badCursor();
            }
            older = " AND id < " + ClickFilter.literal(ClickIds.parse(cursor));
        }
        LinkKey key = link.key();
        List<ClickView> rows = servers.of(key.shard())
                .jdbc()
                .query(
                        "SELECT id, packed FROM click_" + key.shard() + " FORCE INDEX (by_link)"
                                + " WHERE domain_id = ? AND code = ? AND " + filter.sql() + older
                                + " ORDER BY id DESC LIMIT ?",
                        (row, n) -> ClickView.read(row),
                        key.domainId(),
                        key.code().value(),
                        limit + 1);
        return rows.size() > limit
                ? new Page<>(rows.subList(0, limit), rows.get(limit - 1).id())
                : new Page<>(rows, null);
    }

    /**
     * Writes a header and the visits of these links, link by link, and finishes the file.
     *
     * @param pages links that the caller may see, some hundreds at a time
     */
    public void writeCsv(Iterable<List<Link>> pages, ClickFilter filter, CsvWriter csv) {
        csv.row(HEADER);
        pages.forEach(links -> writeAll(links, filter, csv));
        csv.finish();
    }

    /** As {@link #writeCsv}, for every link that the list would show. */
    public void export(LinkFilter links, ClickFilter filter, CsvWriter csv) {
        csv.row(HEADER);
        search.walk(links, some -> writeAll(some, filter, csv));
        csv.finish();
    }

    /** In runs whose quiet links have no more visits between them than one query may read. */
    private void writeAll(List<Link> links, ClickFilter filter, CsvWriter csv) {
        Map<LinkKey, Long> visits = visitCounts(links);
        int start = 0;
        long rows = 0;
        for (int i = 0; i < links.size(); i++) {
            long own = visits.getOrDefault(links.get(i).key(), 0L);
            rows += own <= FEW_VISITS ? own : 0;
            if (rows > ROWS_A_QUERY - FEW_VISITS || i == links.size() - 1) {
                writeRun(links.subList(start, i + 1), visits, filter, csv);
                start = i + 1;
                rows = 0;
            }
        }
    }

    private void writeRun(List<Link> links, Map<LinkKey, Long> visits, ClickFilter filter, CsvWriter csv) {
        List<LinkKey> quiet = links.stream()
                .map(Link::key)
                .filter(key -> visits.getOrDefault(key, Long.MAX_VALUE) <= FEW_VISITS)
                .toList();
        Map<LinkKey, List<ClickView>> read = readTogether(quiet, filter);
        for (Link link : links) {
            if (visits.getOrDefault(link.key(), 0L) > FEW_VISITS) {
                writePaged(link, filter, csv);
            } else {
                write(link, read.getOrDefault(link.key(), List.of()), csv);
            }
        }
    }

    private void writePaged(Link link, ClickFilter filter, CsvWriter csv) {
        String cursor = null;
        do {
            Page<ClickView> page = page(link, filter, cursor, ROWS_A_QUERY);
            write(link, page.items(), csv);
            cursor = page.nextCursor();
        } while (cursor != null);
    }

    private void write(Link link, List<ClickView> clicks, CsvWriter csv) {
        for (ClickView click : clicks) {
            List<Object> cells = new ArrayList<>(List.of(
                    domains.shortUrl(link.key()),
                    link.key().code().value(),
                    requireNonNullElse(link.options().externalId(), ""),
                    link.options().url()));
            cells.addAll(click.cells());
            csv.row(cells);
        }
    }

    /** Links that nobody has visited are left out. */
    private Map<LinkKey, Long> visitCounts(List<Link> links) {
        Map<LinkKey, Long> visits = new HashMap<>();
        servers.split(links.stream().map(Link::key).toList(), key -> key)
                .forEach((server, keys) -> Sql.byKeys(
                                server.jdbc(),
                                "SELECT domain_id, code, clicks + bot_clicks + late_visits FROM link_count_",
                                keys,
                                (row, n) -> Map.entry(Sql.key(row), row.getLong(3)))
                        .forEach(entry -> visits.put(entry.getKey(), entry.getValue())));
        return visits;
    }

    private Map<LinkKey, List<ClickView>> readTogether(List<LinkKey> keys, ClickFilter filter) {
        return servers.split(keys, key -> key).entrySet().stream()
                .flatMap(share -> Sql.byKeys(
                        share.getKey().jdbc(),
                        "SELECT * FROM click_",
                        share.getValue(),
                        (row, n) -> Map.entry(Sql.key(row), ClickView.read(row)))
                        .stream())
                .filter(entry -> filter.accepts(entry.getValue()))
                .sorted(Map.Entry.comparingByValue(
                        Comparator.comparing(ClickView::id).reversed()))
                .collect(Collectors.groupingBy(
                        Map.Entry::getKey, Collectors.mapping(Map.Entry::getValue, Collectors.toList())));
    }
}
