package io.linkshard.redirect.lookup;

import io.linkshard.common.Json;
import io.linkshard.common.cache.CacheReader;
import io.linkshard.common.code.LinkKey;
import io.linkshard.common.code.Shards;
import io.linkshard.common.entry.Directory;
import io.linkshard.common.internal.Changes;
import io.linkshard.common.internal.InternalApi;
import io.linkshard.common.redis.Redis;
import io.linkshard.redirect.checkpoint.Checkpoint;
import io.linkshard.redirect.checkpoint.CheckpointFile;
import io.linkshard.redirect.upstream.CreateServiceClient;
import io.linkshard.redirect.upstream.ErrorStatusException;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.SmartLifecycle;
import org.springframework.stereotype.Component;

/**
 * Follows the create service's feed of edits and of the directory. While the feed is out of reach the node serves what
 * it has, takes the directory from Redis, and reports how stale it is.
 *
 * <p>Redis may hold an old backup, so a node that starts uses it only once it has something to check it against: an
 * answer from the feed, or the {@link Checkpoint} that it saved when it lost the feed.
 *
 * <p>It is also the node's readiness: up once there is a directory, unless the create service has only ever rejected
 * the secret. No outage takes it down again, because a load balancer that dropped every node would help nobody.
 */
@Component
public final class ChangeFollower implements SmartLifecycle, HealthIndicator {
    private static final Logger log = LoggerFactory.getLogger(ChangeFollower.class);
    private static final long INTERVAL_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

    private final CreateServiceClient create;
    private final CacheReader redis;
    private final NodeCache cache;
    private final CheckpointFile checkpointFile;
    private final Counter edits;
    private final List<Long> positions = new ArrayList<>(Collections.nCopies(Shards.COUNT, Changes.NO_POSITION));
    private final AtomicLongArray currentAt = new AtomicLongArray(Shards.COUNT);
    private long epoch;
    private boolean following;

    /** What the file holds, while the feed is out of reach. */
    private @Nullable Checkpoint checkpoint;

    private volatile @Nullable DirectoryIndex index;
    private volatile boolean accepted;
    private volatile boolean rejected;
    private volatile boolean running;

    ChangeFollower(
            CreateServiceClient create,
            Redis redis,
            NodeCache cache,
            CheckpointFile checkpointFile,
            MeterRegistry meters) {
        this.checkpointFile = checkpointFile;
        this.create = create;
        this.redis = new CacheReader(redis);
        this.cache = cache;
        Shards.all().forEach(shard -> currentAt.set(shard, System.nanoTime()));
        edits = meters.counter("link.node.edits");
        Gauge.builder("link.node.staleness", this::staleSeconds)
                .description("Since the node was last up to date with every shard's change log")
                .baseUnit("seconds")
                .register(meters);
    }

    /** Null until the directory has come from the create service or from Redis. */
    public @Nullable DirectoryIndex index() {
        return index;
    }

    @Override
    public Health health() {
        if (rejected && !accepted) {
            return Health.outOfService()
                    .withDetail("reason", "the create service rejects link.internal.secret")
                    .build();
        }
        return index == null
                ? Health.outOfService()
                        .withDetail(
                                "reason",
                                "the create service has not answered yet, and Redis cannot be checked without it")
                        .build()
                : Health.up().withDetail("staleSeconds", staleSeconds()).build();
    }

    @Override
    public void start() {
        running = true;
        checkpointFile.load().ifPresent(this::restore);
        Thread thread = new Thread(this::follow, "change-follower");
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void stop() {
        running = false;
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    /** Runs for as long as the web server does, its draining included. */
    @Override
    public int getPhase() {
        return 1;
    }

    private void follow() {
        while (running) {
            long began = System.nanoTime();
            boolean more = false;
            try {
                more = poll(began);
            } catch (Throwable e) {
                log.error("Cannot apply the create service's changes", e);
            }
            if (!more) {
                LockSupport.parkNanos(began + INTERVAL_NANOS - System.nanoTime());
            }
        }
    }

    /** Returns whether there is more to fetch at once. */
    private boolean poll(long began) {
        try {
            DirectoryIndex known = index;
            Changes.Response response = create.changes(new Changes.Request(
                            epoch,
                            List.copyOf(positions),
                            known == null || !accepted ? -1 : known.version(),
                            InternalApi.LEVEL))
                    .join();
            if (response.epoch() < epoch) {
                return false;
            }
            if (!following) {
                checkpointFile.delete();
                checkpoint = null;
            }
            apply(response, began);
            accepted = true;
            if (!following) {
                following = true;
                log.info("Following the create service's changes");
            }
            return response.more();
        } catch (CompletionException e) {
            following = false;
            if (e.getCause() instanceof ErrorStatusException error && error.wrongSecret()) {
                rejected = true;
            }
            useDirectoryFromRedis();
            keepCheckpoint();
            return false;
        }
    }

    private void restore(Checkpoint saved) {
        long now = System.nanoTime();
        long staleNanos = TimeUnit.MILLISECONDS.toNanos(Math.max(0, System.currentTimeMillis() - saved.currentAt()));
        Shards.all().forEach(shard -> currentAt.set(shard, now - staleNanos));
        cache.restore(saved, now);
        checkpoint = saved;
    }

    private void keepCheckpoint() {
        DirectoryIndex known = index;
        if (known == null) {
            return;
        }
        if (checkpoint != null && checkpoint.directoryVersion() == known.version()) {
            checkpointFile.touch();
            return;
        }
        checkpoint = new Checkpoint(
                checkpoint == null ? epoch : checkpoint.epoch(),
                known.version(),
                System.currentTimeMillis() - (long) (staleSeconds() * 1000),
                cache.checkpoint());
        checkpointFile.save(checkpoint);
    }

    private void apply(Changes.Response response, long began) {
        Map<Integer, Long> lost = new HashMap<>();
        boolean newEpoch = response.epoch() > epoch;
        if (newEpoch) {
            Collections.fill(positions, Changes.NO_POSITION);
            Shards.all().forEach(shard -> lost.put(shard, MinVersions.UNKNOWN_POSITION));
        }
        response.shards().stream()
                .filter(Changes.Shard::lost)
                .forEach(shard -> lost.put(shard.shard(), shard.lastEdit()));
        cache.resetShards(response.epoch(), lost);
        epoch = response.epoch();

        long now = System.nanoTime();
        for (Changes.Shard shard : response.shards()) {
            for (Changes.Edit edit : Json.orEmpty(shard.edits())) {
                cache.onEdit(LinkKey.of(edit.domain(), edit.code()), edit.version(), edit.position(), now);
                edits.increment();
            }
            positions.set(shard.shard(), shard.position());
        }
        for (int shard = 0; shard < Shards.COUNT; shard++) {
            if (!response.unreachable().contains(shard)) {
                cache.onFeedAnswered(shard, now);
                if (!response.more()) {
                    currentAt.set(shard, began);
                }
            }
        }
        Directory directory = response.directory();
        if (directory != null) {
            useDirectory(directory, newEpoch);
        }
    }

    private void useDirectoryFromRedis() {
        if (index == null && checkpoint == null) {
            return;
        }
        long minVersion = checkpoint == null ? 0 : checkpoint.directoryVersion();
        try {
            redis.directory()
                    .join()
                    .filter(directory -> directory.version() >= minVersion)
                    .ifPresent(directory -> useDirectory(directory, false));
        } catch (RuntimeException e) {
            log.debug("Could not read the directory from Redis either", e);
        }
    }

    private void useDirectory(Directory directory, boolean evenIfOlder) {
        DirectoryIndex known = index;
        if (known == null || evenIfOlder || directory.version() > known.version()) {
            index = new DirectoryIndex(directory);
        }
    }

    private double staleSeconds() {
        long now = System.nanoTime();
        long longest = 0;
        for (int shard = 0; shard < Shards.COUNT; shard++) {
            longest = Math.max(longest, now - currentAt.get(shard));
        }
        return (double) longest / 1e9;
    }
}
