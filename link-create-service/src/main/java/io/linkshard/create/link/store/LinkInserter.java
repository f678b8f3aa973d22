package io.linkshard.create.link.store;

import static io.linkshard.create.link.store.LinkColumns.ROWS_A_STATEMENT;
import static java.util.Objects.requireNonNull;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.link.LifecycleSettings;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.LinkSettings;
import io.linkshard.create.link.sync.changelog.Change;
import io.linkshard.create.link.sync.changelog.ChangeLogStore;
import io.linkshard.create.platform.mysql.BulkInsert;
import io.linkshard.create.platform.mysql.MultiRowInsert;
import io.linkshard.create.platform.mysql.Server;
import io.linkshard.create.platform.mysql.ShardTable;
import io.linkshard.create.platform.mysql.Sql;
import io.linkshard.create.platform.mysql.Transactions;
import io.linkshard.create.platform.runtime.Futures;
import io.linkshard.create.platform.runtime.PeriodicTask;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** Inserts first and lets the primary key decide, so that creates need no lock of their own. */
@Component
public final class LinkInserter {
    /** More than a request can have, so only an import gets here, and it repeats a batch that fails. */
    private static final int FEWEST_SPLIT = 2000;

    private final LinkMapper mapper;
    private final Transactions transactions;
    private final ChangeLogStore log;
    private final LifecycleSettings lifecycle;
    private final LinkSettings settings;
    private final Map<Server, GroupCommit> groupCommits = new ConcurrentHashMap<>();
    private final Executor helpers = Executors.newCachedThreadPool(PeriodicTask.daemons("link-inserter"));

    public LinkInserter(
            LinkMapper mapper,
            Transactions transactions,
            ChangeLogStore log,
            LifecycleSettings lifecycle,
            LinkSettings settings) {
        this.mapper = mapper;
        this.transactions = transactions;
        this.log = log;
        this.lifecycle = lifecycle;
        this.settings = settings;
    }

    /**
     * Stores, in one transaction, those of the links whose keys are free.
     *
     * @param links with distinct keys, all on the server
     * @return a change for each that was stored
     */
    public List<Change> insert(Server server, List<Link> links) {
        if (links.size() > 1 || !settings.groupCommit()) {
            return store(server, links);
        }
        server.requireUp();
        return groupCommits
                .computeIfAbsent(server, same -> new GroupCommit(lot -> store(server, lot)))
                .insert(links.get(0));
    }

    /**
     * As {@link #insert}, but very many links go in two transactions at once, since one keeps only one core busy. If it
     * throws, one of the two may have committed.
     */
    public List<Change> insertInParallel(Server server, List<Link> links) {
        if (links.size() < FEWEST_SPLIT) {
            return insert(server, links);
        }
        int middle =
                server.shards().stream().sorted().toList().get(server.shards().size() / 2);
        Map<Boolean, List<Link>> halves = links.stream()
                .collect(Collectors.partitioningBy(link -> link.key().shard() < middle));
        CompletableFuture<List<Change>> other =
                CompletableFuture.supplyAsync(() -> insertMany(server, requireNonNull(halves.get(true))), helpers);
        List<Change> changes;
        try {
            changes = new ArrayList<>(insertMany(server, requireNonNull(halves.get(false))));
        } finally {
            // A retry must not begin while this try still writes.
            other.exceptionally(failure -> List.of()).join();
        }
        try {
            changes.addAll(other.join());
        } catch (CompletionException e) {
            throw Futures.unwrap(e);
        }
        return changes;
    }

    private List<Change> store(Server server, List<Link> links) {
        return links.size() == 1 ? insertOne(links.get(0)) : insertMany(server, links);
    }

    private List<Change> insertOne(Link link) {
        try {
            return transactions.onShard(link.key().shard(), jdbc -> {
                mapper.insert(LinkRow.of(link, lifecycle));
                new IndexRows().created(List.of(link)).write(jdbc, link.key().shard());
                return record(jdbc, List.of(link));
            });
        } catch (DuplicateKeyException e) {
            return List.of();
        }
    }

    /** In (shard, key) order, or two batches would deadlock. */
    private List<Change> insertMany(Server server, List<Link> links) {
        Map<Integer, List<Link>> byShard = links.stream()
                .sorted(Comparator.comparing(Link::key))
                .collect(Collectors.groupingBy(link -> link.key().shard(), TreeMap::new, Collectors.toList()));
        return server.transaction(jdbc -> {
            List<Link> stored = new ArrayList<>();
            BulkInsert bulk = new BulkInsert(jdbc);
            byShard.forEach((shard, all) -> {
                if (all.size() >= BulkInsert.FEWEST_LOADED && insertAllOrNone(jdbc, bulk, shard, all)) {
                    stored.addAll(all);
                    return;
                }
                int first = stored.size();
                for (int from = 0; from < all.size(); from += ROWS_A_STATEMENT) {
                    stored.addAll(
                            insertFree(jdbc, shard, all.subList(from, Math.min(all.size(), from + ROWS_A_STATEMENT))));
                }
                new IndexRows().created(stored.subList(first, stored.size())).write(jdbc, shard);
            });
            return record(jdbc, stored);
        });
    }

    private List<Change> record(JdbcTemplate transaction, List<Link> stored) {
        if (stored.isEmpty()) {
            return List.of();
        }
        Instant now = stored.get(0).updatedAt();
        LinkUsageStore.count(transaction, stored.stream().collect(Collectors.toMap(Link::key, Link::workspaceId)), now);
        return log.append(transaction, stored.stream().collect(Collectors.toMap(Link::key, Link::version)));
    }

    /** With their rows of the index. Returns false if a key is taken, or anything else is wrong with a row. */
    private boolean insertAllOrNone(JdbcTemplate jdbc, BulkInsert bulk, int shard, List<Link> links) {
        jdbc.execute("SAVEPOINT before_shard");
        try {
            LinkColumns.insert(
                    bulk,
                    shard,
                    links.stream().map(link -> LinkRow.of(link, lifecycle)).toList());
            new IndexRows().created(links).insertAdded(bulk, shard);
            return true;
        } catch (DataIntegrityViolationException e) {
            jdbc.execute("ROLLBACK TO SAVEPOINT before_shard");
            return false;
        }
    }

    /** A duplicate undoes only its own statement, which is then sent again without the keys that are taken. */
    private List<Link> insertFree(JdbcTemplate jdbc, int shard, List<Link> links) {
        List<Link> free = new ArrayList<>(links);
        while (!free.isEmpty()) {
            MultiRowInsert insert = LinkColumns.oneInsert(jdbc, shard);
            for (Link link : free) {
                insert.add(LinkColumns.values(LinkRow.of(link, lifecycle)));
            }
            try {
                insert.flush();
                break;
            } catch (DuplicateKeyException e) {
                Set<LinkKey> taken = Set.copyOf(ShardTable.LINK.selectByKeys(
                        jdbc, "domain_id, code", free.stream().map(Link::key).toList(), (row, n) -> Sql.key(row)));
                if (!free.removeIf(link -> taken.contains(link.key()))) {
                    throw e;
                }
            }
        }
        return free;
    }
}
