package io.linkshard.create.link.sync.changelog;

import io.linkshard.common.Json;
import io.linkshard.common.cache.CacheLayout;
import io.linkshard.common.code.Shards;
import io.linkshard.common.entry.Directory;
import io.linkshard.common.internal.Changes;
import io.linkshard.create.platform.mysql.Installation;
import io.linkshard.create.platform.mysql.Server;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.mysql.ShardCounters;
import io.linkshard.create.platform.problem.ApiException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntToLongFunction;
import org.springframework.dao.DataAccessException;
import org.springframework.stereotype.Component;

/** Tells a redirect node of the edits since its last call. Where there are none, this costs MySQL nothing. */
@Component
public final class ChangeFeed {
    /** How much of one shard's log a single answer looks at. */
    private static final int MAX_PER_SHARD = 1_000;

    /** An edit is at most about 850 bytes of JSON, so an answer stays under 7 MB. */
    private static final int MAX_EDITS = 8_000;

    private final Servers servers;
    private final Installation installation;
    private final ChangeLogStore log;

    ChangeFeed(Servers servers, Installation installation, ChangeLogStore log) {
        this.servers = servers;
        this.installation = installation;
        this.log = log;
    }

    public Changes.Response since(Changes.Request request, Directory directory) {
        long epoch = installation.epoch();
        boolean hasPositions =
                request.epoch() == epoch && Json.orEmpty(request.positions()).size() == Shards.COUNT;
        IntToLongFunction positionIn =
                shard -> hasPositions ? request.positions().get(shard) : Changes.NO_POSITION;
        int limit = limitPerShard(positionIn);
        List<Changes.Shard> updates = new ArrayList<>();
        List<Integer> unreachable = new ArrayList<>();
        boolean more = false;
        for (Server server : servers.all()) {
            ShardCounters counters = server.counters();
            if (counters == null || System.nanoTime() - counters.startedNanos() > CacheLayout.LEASE.toNanos()) {
                unreachable.addAll(server.shards());
                if (!hasPositions) {
                    updates.addAll(lastKnown(server));
                }
                continue;
            }
            List<Changes.Shard> found = new ArrayList<>();
            try {
                for (ShardCounters.Counter counter : counters.shards()) {
                    long position = positionIn.applyAsLong(counter.shard());
                    if (position < counter.head()) {
                        Changes.Shard shard = follow(counter, position, limit, request.level());
                        more |= shard.position() < counter.head();
                        found.add(shard);
                    }
                }
                updates.addAll(found);
            } catch (DataAccessException | ApiException e) {
                unreachable.addAll(server.shards());
            }
        }
        return new Changes.Response(
                epoch, updates, unreachable, more, directory.version() > request.directoryVersion() ? directory : null);
    }

    /** Shares the answer evenly among the shards that have edits, so that none waits for a bulk edit in another. */
    private int limitPerShard(IntToLongFunction positionIn) {
        long withEdits = servers.all().stream()
                .map(Server::lastCounters)
                .filter(Objects::nonNull)
                .flatMap(counters -> counters.shards().stream())
                .filter(counter -> positionIn.applyAsLong(counter.shard()) < counter.lastEdit())
                .count();
        return (int) Math.min(MAX_PER_SHARD, MAX_EDITS / Math.max(1, withEdits));
    }

    /** Lets a node that starts while a server is down check Redis against that server's last edits. */
    private static List<Changes.Shard> lastKnown(Server server) {
        ShardCounters counters = server.lastCounters();
        return counters == null
                ? List.of()
                : counters.shards().stream()
                        .map(counter -> new Changes.Shard(
                                counter.shard(), Changes.NO_POSITION, true, counter.lastEdit(), List.of()))
                        .toList();
    }

    private Changes.Shard follow(ShardCounters.Counter counter, long position, int limit, int level) {
        int shard = counter.shard();
        if (position != Changes.NO_POSITION && position >= counter.lastEdit()) {
            return new Changes.Shard(shard, counter.head(), false, counter.lastEdit(), List.of());
        }
        Changes.Shard lost = new Changes.Shard(shard, counter.head(), true, counter.lastEdit(), List.of());
        if (position < counter.pruned()) {
            return lost;
        }
        long until = Math.min(counter.head(), position + limit);
        List<Changes.Edit> edits = log.edits(shard, position, until).stream()
                .filter(change -> level > 0 || change.key().code().isBasic())
                .map(change -> new Changes.Edit(
                        change.position(),
                        change.key().domainId(),
                        change.key().code().value(),
                        change.version()))
                .toList();
        // The counter is a moment old, and the pruner may have passed since.
        return position < log.pruned(shard) ? lost : new Changes.Shard(shard, until, false, counter.lastEdit(), edits);
    }
}
