package io.linkshard.create.analytics.store;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.mysql.ShardTable;
import io.linkshard.create.platform.mysql.Sql;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.springframework.stereotype.Component;

/** Reads whole rows of the click log for ClickHouse, and puts back those that only ClickHouse still has. */
@Component
public final class CopiedClickStore {
    public static final int ROWS_PER_QUERY = 1000;

    /** Unlike UNIX_TIMESTAMP(NOW()), this is the same in every time zone, also when the clocks go back. */
    private static final String NOW = "TIMESTAMPDIFF(MICROSECOND, '1970-01-01', UTC_TIMESTAMP(6))";

    private final Servers servers;
    private final ReleasedClicks released;

    CopiedClickStore(Servers servers, ReleasedClicks released) {
        this.servers = servers;
        this.released = released;
    }

    /** Any row that is read from now on has at least this version. */
    public long currentVersion(int shard) {
        return requireNonNull(servers.of(shard).jdbc().queryForObject("SELECT " + NOW, Long.class));
    }

    /** A page of the shard's visits, oldest first. */
    public List<CopiedClick> after(int shard, byte[] id) {
        return read(shard, "PRIMARY", "id > ? ORDER BY id LIMIT " + ROWS_PER_QUERY, (Object) id);
    }

    /** A page of the link's visits, oldest first. */
    public List<CopiedClick> after(LinkKey link, byte[] id) {
        return read(
                link.shard(),
                "by_link",
                "domain_id = ? AND code = ? AND id > ? ORDER BY id LIMIT " + ROWS_PER_QUERY,
                link.domainId(),
                link.code().value(),
                id);
    }

    public void forEachPage(List<ClickRef> visits, Consumer<List<CopiedClick>> handler) {
        visits.stream().collect(groupingBy(ClickRef::shard)).forEach((shard, all) -> {
            for (int from = 0; from < all.size(); from += ROWS_PER_QUERY) {
                String ids = all.subList(from, Math.min(all.size(), from + ROWS_PER_QUERY)).stream()
                        .map(visit -> ClickSelection.literal(visit.id()))
                        .collect(joining(","));
                handler.accept(read(shard, "PRIMARY", "id IN (" + ids + ")"));
            }
        });
    }

    /** A row that MySQL has stays as it is. See {@link ClickCopyStore#hold}. */
    public void restore(List<CopiedClick> visits) {
        visits.stream()
                .collect(groupingBy(visit -> visit.click().shard()))
                .forEach((shard, some) -> servers.of(shard).transaction(jdbc -> {
                    ClickProgressStore.lock(jdbc, List.of(shard));
                    ClickRows.restore(jdbc, shard, some);
                    return true;
                }));
    }

    /** The workspace of each of these links that has ever had a visit. */
    public Map<LinkKey, Long> workspacesOfVisited(Collection<LinkKey> links) {
        Map<LinkKey, Long> workspaces = new HashMap<>();
        servers.split(links, link -> link).forEach((server, keys) -> {
            List<LinkKey> visited = ShardTable.LINK_COUNT.selectByKeys(
                    server.jdbc(), "domain_id, code", keys, (row, n) -> Sql.key(row));
            ShardTable.LINK
                    .selectByKeys(
                            server.jdbc(),
                            "domain_id, code, workspace_id",
                            visited,
                            (row, n) -> Map.entry(Sql.key(row), row.getLong(3)))
                    .forEach(link -> workspaces.put(link.getKey(), link.getValue()));
        });
        return workspaces;
    }

    /** The link's workspace, if a person's click on it was before this time. */
    public Optional<Long> workspaceIfClickedBefore(LinkKey link, long time) {
        return servers
                .of(link.shard())
                .jdbc()
                .query(
                        "SELECT l.workspace_id FROM " + ShardTable.LINK_COUNT.of(link) + " c JOIN "
                                + ShardTable.LINK.of(link)
                                + " l USING (domain_id, code) WHERE domain_id = ? AND code = ? AND c.first_click_at < ?",
                        (row, n) -> row.getLong(1),
                        link.domainId(),
                        link.code().value(),
                        time)
                .stream()
                .findAny();
    }

    private List<CopiedClick> read(int shard, String index, String condition, Object... values) {
        List<CopiedClick> rows = servers.of(shard)
                .jdbc()
                .query(
                        "SELECT " + ClickRows.SELECTED + ", home_shard, moved, " + NOW
                                + " AS version, (SELECT import_id FROM " + ShardTable.LINK.of(shard)
                                + " l WHERE l.domain_id = c.domain_id AND l.code = c.code) AS import_id FROM "
                                + ShardTable.CLICK.of(shard)
                                + " c FORCE INDEX (" + index + ") WHERE " + condition,
                        (row, n) -> new CopiedClick(
                                ClickRows.read(row),
                                row.getLong("import_id"),
                                row.getInt("home_shard"),
                                row.getBoolean("moved"),
                                row.getLong("version")),
                        values);
        Iterator<ParsedClick> filed = released.complete(
                        rows.stream().map(CopiedClick::click).toList())
                .iterator();
        List<CopiedClick> completed = new ArrayList<>();
        rows.forEach(row -> completed.add(
                new CopiedClick(filed.next(), row.importId(), row.homeShard(), row.moved(), row.version())));
        return completed;
    }
}
