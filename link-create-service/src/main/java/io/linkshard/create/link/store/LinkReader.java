package io.linkshard.create.link.store;

import static java.util.Objects.requireNonNull;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import io.linkshard.common.code.LinkKey;
import io.linkshard.common.entry.LinkEntry;
import io.linkshard.create.account.Caller;
import io.linkshard.create.link.LifecycleSettings;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.LinkStatus;
import io.linkshard.create.link.sync.cache.CachedLinks;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.mysql.Server;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.mysql.ShardTable;
import io.linkshard.create.platform.mysql.Sql;
import io.linkshard.create.platform.problem.ApiException;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** Reads links by key, following a stub to its history. */
@Component
public final class LinkReader implements CachedLinks {
    private static final long BATCH_BYTES = 4 << 20;
    /** So few links fit a batch whatever they hold. */
    private static final int FEW = 16;

    private final LinkMapper mapper;
    private final Servers servers;
    private final LifecycleSettings lifecycle;
    private final Clock clock;

    private record History(
            LinkKey key,
            String url,
            @Nullable String title,
            @Nullable String externalId,
            @Nullable String tags,
            @Nullable String extras) {}

    LinkReader(LinkMapper mapper, Servers servers, LifecycleSettings lifecycle, Clock clock) {
        this.mapper = mapper;
        this.servers = servers;
        this.lifecycle = lifecycle;
        this.clock = clock;
    }

    /** Whatever has the key: anybody's link, in any state. */
    public Optional<Link> find(LinkKey key) {
        servers.of(key.shard()).requireUp();
        return complete(mapper.selectList(where(key))).stream().findAny();
    }

    /** The caller's own link. One that is another workspace's, deleted or past retention is not found. */
    public Link require(Caller caller, LinkKey key) {
        return find(key)
                .filter(link -> link.workspaceId() == caller.workspaceId() && exists(link))
                .orElseThrow(() -> ApiException.notFound(Message.of("link.no-such-link")));
    }

    /** Whether the link is still there for its owner to see and change. */
    public boolean exists(Link link) {
        return link.deletedAt() == null && retained(link);
    }

    /** Whether the link exists or is in the trash. */
    public boolean retained(Link link) {
        Instant forgetAt = lifecycle.forgetAt(link);
        return forgetAt == null || clock.instant().isBefore(forgetAt);
    }

    /** Cuts the keys, in their order, into runs whose links take a few megabytes at most. One link can take 250 KB. */
    @Override
    public List<List<LinkKey>> batches(List<LinkKey> keys) {
        if (keys.size() <= FEW) {
            return keys.isEmpty() ? List.of() : List.of(keys);
        }
        Map<LinkKey, Long> sizes = new HashMap<>();
        servers.split(keys, key -> key).forEach((server, some) -> readSizes(server, ShardTable.LINK, some, sizes));
        sizes.keySet().stream()
                .filter(key -> Objects.equals(sizes.get(key), 0L))
                .collect(Collectors.groupingBy(key -> servers.historyOf(key.shard())))
                .forEach((server, stubs) -> readSizes(server, ShardTable.LINK_HISTORY, stubs, sizes));
        List<List<LinkKey>> batches = new ArrayList<>();
        long bytes = BATCH_BYTES;
        for (LinkKey key : keys) {
            if (bytes >= BATCH_BYTES) {
                batches.add(new ArrayList<>());
                bytes = 0;
            }
            batches.get(batches.size() - 1).add(key);
            bytes += sizes.getOrDefault(key, 0L);
        }
        return batches;
    }

    private static void readSizes(Server server, ShardTable table, List<LinkKey> keys, Map<LinkKey, Long> sizes) {
        table.selectByKeys(
                        server.jdbc(),
                        "domain_id, code, COALESCE(LENGTH(url), 0) + COALESCE(LENGTH(extras), 0)",
                        keys,
                        (row, n) -> Map.entry(Sql.key(row), row.getLong(3)))
                .forEach(size -> sizes.put(size.getKey(), size.getValue()));
    }

    /** As {@link #find}, with one query a server. */
    public Map<LinkKey, Link> findAll(Collection<LinkKey> keys) {
        Map<LinkKey, Link> found = new HashMap<>();
        servers.split(keys, key -> key)
                .forEach((server, some) ->
                        complete(rows(server.jdbc(), some)).forEach(link -> found.put(link.key(), link)));
        return found;
    }

    @Override
    public Map<LinkKey, LinkEntry> entries(int shard, Collection<LinkKey> keys) {
        return findAll(keys).values().stream()
                .filter(link -> link.status(clock.instant()) != LinkStatus.DAMAGED)
                .collect(Collectors.toMap(Link::key, link -> link.entry(lifecycle)));
    }

    @Override
    public List<LinkKey> keysAfter(int shard, @Nullable LinkKey last, int limit) {
        int domain = last == null ? -1 : last.domainId();
        return servers.of(shard)
                .jdbc()
                .query(
                        "SELECT domain_id, code FROM " + ShardTable.LINK.of(shard) + " FORCE INDEX (PRIMARY)"
                                + " WHERE (domain_id > ? OR (domain_id = ? AND code > ?)) AND tier < 2 ORDER BY domain_id, code LIMIT ?",
                        (row, n) -> Sql.key(row),
                        domain,
                        domain,
                        last == null ? "" : last.code().value(),
                        limit);
    }

    static QueryWrapper<LinkRow> where(LinkKey key) {
        return new QueryWrapper<LinkRow>()
                .eq("domain_id", key.domainId())
                .eq("code", key.code().value());
    }

    /** The driver reads a statement letter by letter, and naming 30 columns for each shard took a quarter of a look-up's time. */
    static List<LinkRow> rows(JdbcTemplate jdbc, Collection<LinkKey> keys) {
        return ShardTable.LINK.selectByKeys(jdbc, "*", keys, (row, n) -> LinkColumns.read(row));
    }

    /**
     * Fills stubs in from history, keeping the order. History is written before its stub and outlives a move back, so it
     * is missing only if the link was forgotten a moment ago, or if the row was lost. Such a link is {@link Link#damaged}.
     */
    List<Link> complete(List<LinkRow> rows) {
        Map<LinkKey, LinkRow> stubs = new HashMap<>();
        rows.stream().filter(row -> row.tier == LinkRow.ARCHIVED).forEach(row -> stubs.put(row.key(), row));
        stubs.keySet().stream()
                .collect(Collectors.groupingBy(key -> servers.historyOf(key.shard())))
                .forEach((server, keys) -> history(server, keys).forEach(history -> {
                    LinkRow row = requireNonNull(stubs.remove(history.key()));
                    row.url = history.url();
                    row.title = history.title();
                    row.externalId = history.externalId();
                    row.tags = history.tags();
                    row.extras = history.extras();
                }));
        for (LinkRow row : stubs.values()) {
            if (!retained(row.toLink())) {
                row.tier = LinkRow.FORGOTTEN;
            }
        }
        return rows.stream().map(LinkRow::toLink).toList();
    }

    private static List<History> history(Server server, List<LinkKey> keys) {
        return ShardTable.LINK_HISTORY.selectByKeys(
                server.jdbc(),
                "*",
                keys,
                (row, n) -> new History(
                        Sql.key(row),
                        row.getString("url"),
                        row.getString("title"),
                        row.getString("external_id"),
                        row.getString("tags"),
                        row.getString("extras")));
    }
}
