package io.linkshard.create.analytics.store;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.mysql.ShardTable;
import io.linkshard.create.platform.mysql.Sql;
import io.linkshard.create.platform.web.Page;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.ResultSetExtractor;
import org.springframework.stereotype.Component;

/**
 * The click log, {@code click_N}: reads single visits, newest first, and deletes old ones. A visit can be many
 * kilobytes long, so every read is bounded by bytes as well as by rows.
 */
@Component
public final class ClickLogStore {
    static final int BYTES_PER_PAGE = 2 << 20;

    private static final int ROWS_PER_PAGE = 2000;
    private static final int MIN_ROWS_PER_PAGE = 300;
    private static final int LINKS_PER_QUERY = 500;
    /** A link with no more visits than this, and none larger than {@link #SMALL_VISIT_BYTES}, is read together with others. */
    private static final int FEW_VISITS = 10;

    private static final int SMALL_VISIT_BYTES = 1024;
    private static final int ROWS_PER_DELETE = 2000;

    private final Servers servers;
    private final ClickCopyStore copies;

    /** @param click null if the visit is too large to be read together with others */
    private record SharedRow(LinkKey link, @Nullable LoggedClick click) {}

    ClickLogStore(Servers servers, ClickCopyStore copies) {
        this.copies = copies;
        this.servers = servers;
    }

    /** Up to {@code limit} of a link's visits. If they are large, the page is shorter and still has a cursor. */
    public Page<LoggedClick> page(LinkKey link, ClickFilter filter, @Nullable String cursor, int limit) {
        ClickIds.checkCursor(cursor);
        Page<ParsedClick> page = page(link.shard(), rowsOf(link, filter), filter, cursor, limit);
        return new Page<>(page.items().stream().map(LoggedClick::of).toList(), page.nextCursor());
    }

    /** Hands over every visit of these links, link by link. No connection is held while the handler runs. */
    public <T> void forEach(
            List<T> links, Function<T, LinkKey> keyOf, ClickFilter filter, BiConsumer<T, LoggedClick> handler) {
        for (int from = 0; from < links.size(); from += LINKS_PER_QUERY) {
            List<T> batch = links.subList(from, Math.min(links.size(), from + LINKS_PER_QUERY));
            Map<LinkKey, List<LoggedClick>> quiet =
                    readQuietLinks(batch.stream().map(keyOf).toList(), filter);
            for (T link : batch) {
                List<LoggedClick> clicks = quiet.get(keyOf.apply(link));
                if (clicks != null) {
                    clicks.forEach(click -> handler.accept(link, click));
                } else {
                    LinkKey key = keyOf.apply(link);
                    forEachPage(
                            key.shard(),
                            rowsOf(key, filter),
                            filter,
                            page -> page.forEach(click -> handler.accept(link, LoggedClick.of(click))));
                }
            }
        }
    }

    /**
     * Deletes a batch of the shard's oldest visits, if they are from before this time and ClickHouse does not wait for them.
     * Returns whether more may be due.
     */
    public boolean deleteOldest(int shard, long before) {
        return servers.of(shard).transaction(jdbc -> {
            ClickProgressStore.lock(jdbc, List.of(shard));
            List<byte[]> ids = jdbc.query(
                    "SELECT id FROM " + ShardTable.CLICK.of(shard) + " WHERE id < ? ORDER BY id LIMIT "
                            + ROWS_PER_DELETE,
                    (row, n) -> row.getBytes(1),
                    (Object) ClickIds.firstAt(Math.min(before, copies.keptFrom(jdbc, shard))));
            if (ids.isEmpty()) {
                return false;
            }
            byte[] last = ids.get(ids.size() - 1);
            jdbc.update("DELETE FROM " + ShardTable.CLICK.of(shard) + " WHERE id BETWEEN ? AND ?", ids.get(0), last);
            ClickProgressStore.markRemoved(jdbc, shard, ClickIds.time(last));
            return ids.size() == ROWS_PER_DELETE;
        });
    }

    /** Hands over the selected visits, newest first. A page may be empty. */
    void forEachPage(int shard, ClickSelection rows, ClickFilter filter, Consumer<List<ParsedClick>> handler) {
        String cursor = null;
        int limit = ROWS_PER_PAGE;
        do {
            Page<ParsedClick> page = page(shard, rows, filter, cursor, limit);
            handler.accept(page.items());
            cursor = page.nextCursor();
            // MySQL sends every row that was asked for, so after a short page ask for fewer.
            limit = Math.min(
                    ROWS_PER_PAGE, Math.max(MIN_ROWS_PER_PAGE, page.items().size() * 5 / 4));
        } while (cursor != null);
    }

    private static ClickSelection rowsOf(LinkKey link, ClickFilter filter) {
        return new ClickSelection(link.shard(), ClickScope.ofLink(link), filter, true);
    }

    private Page<ParsedClick> page(
            int shard, ClickSelection rows, ClickFilter filter, @Nullable String cursor, int limit) {
        String older =
                cursor == null || cursor.isEmpty() ? "" : " AND id < " + ClickSelection.literal(ClickIds.parse(cursor));
        ResultSetExtractor<Page<ParsedClick>> firstPage = result -> readPage(result, filter.values(), limit);
        return servers.of(shard)
                .jdbc()
                .query(
                        "SELECT " + ClickRows.SELECTED + rows.sql() + older + " ORDER BY id DESC LIMIT " + (limit + 1),
                        rows::bind,
                        firstPage);
    }

    /** SQL cannot test the values in a row of the release, so that is done here, and the page is then shorter. */
    private static Page<ParsedClick> readPage(ResultSet rows, ValueFilters values, int limit) throws SQLException {
        List<ParsedClick> clicks = new ArrayList<>();
        byte[] last = {};
        for (int read = 0, bytes = 0; rows.next(); read++) {
            if (read == limit || bytes >= BYTES_PER_PAGE) {
                return new Page<>(clicks, ClickIds.format(last));
            }
            ParsedClick click = ClickRows.read(rows);
            last = click.id();
            bytes += rows.getBytes("packed").length;
            if (click.workspace() != ClickRows.RELEASED || values.accepts(click.visit())) {
                clicks.add(click);
            }
        }
        return new Page<>(clicks, null);
    }

    /** The visits of the links that have few and small ones, or none. Other links are left out. */
    private Map<LinkKey, List<LoggedClick>> readQuietLinks(List<LinkKey> links, ClickFilter filter) {
        Map<LinkKey, List<LoggedClick>> clicks = new HashMap<>();
        links.forEach(link -> clicks.put(link, new ArrayList<>()));
        Set<LinkKey> needPaging = new HashSet<>();
        servers.split(links, link -> link).forEach((server, keys) -> {
            List<LinkKey> quiet = new ArrayList<>();
            ShardTable.LINK_COUNT
                    .selectByKeys(
                            server.jdbc(),
                            "domain_id, code, clicks + bot_clicks + late_visits",
                            keys,
                            (row, n) -> Map.entry(Sql.key(row), row.getLong(3)))
                    .forEach(visits -> (visits.getValue() <= FEW_VISITS ? quiet : needPaging).add(visits.getKey()));
            String columns =
                    "domain_id, code, id, IF(LENGTH(packed) > " + SMALL_VISIT_BYTES + ", NULL, packed), network";
            for (SharedRow row :
                    ShardTable.CLICK.selectByKeys(server.jdbc(), columns, quiet, (row, n) -> sharedRow(row))) {
                if (row.click() == null) {
                    needPaging.add(row.link());
                } else if (filter.accepts(row.click())) {
                    clicks.computeIfAbsent(row.link(), link -> new ArrayList<>())
                            .add(row.click());
                }
            }
        });
        clicks.keySet().removeAll(needPaging);
        clicks.values()
                .forEach(list -> list.sort(Comparator.comparing(LoggedClick::id).reversed()));
        return clicks;
    }

    private static SharedRow sharedRow(ResultSet row) throws SQLException {
        byte[] packed = row.getBytes(4);
        LinkKey link = Sql.key(row);
        return new SharedRow(
                link,
                packed == null
                        ? null
                        : new LoggedClick(
                                ClickIds.format(row.getBytes(3)), link, Visit.unpack(packed), row.getString(5)));
    }
}
