package io.linkshard.create.analytics.clickhouse;

import io.linkshard.common.code.Shards;
import io.linkshard.create.analytics.store.ClickCopyStore;
import io.linkshard.create.analytics.store.ClickFeedStore;
import io.linkshard.create.analytics.store.ClickProgressStore;
import io.linkshard.create.analytics.store.CopiedClick;
import io.linkshard.create.analytics.store.CopiedClickStore;
import io.linkshard.create.analytics.store.TallyScope;
import io.linkshard.create.platform.job.Job;
import io.linkshard.create.platform.mysql.Server;
import io.linkshard.create.platform.mysql.Servers;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/**
 * Keeps ClickHouse up to date. Its first run switches ClickHouse on, after which every change to the click log leaves an
 * entry in the feed. It then copies what the log already held, between rounds of the feed.
 *
 * <p>An entry or a position is given up only after ClickHouse has the rows. A crash therefore repeats some, and a repeated
 * row replaces itself.
 */
@Component
final class ClickCopyJob implements Job {
    private static final Logger logger = LoggerFactory.getLogger(ClickCopyJob.class);
    private static final int PAGES_PER_STEP = 20;

    /** A click may be copied this long after its time. */
    private static final Duration LATE_CLICKS = Duration.ofDays(1);

    private final ClickHouseSettings settings;
    private final ClickHouse clickHouse;
    private final ClickHouseSchema schema;
    private final ClickArchive archive;
    private final Servers servers;
    private final ClickCopyStore copies;
    private final CopiedClickStore log;
    private final ClickProgressStore progress;
    private final Clock clock;
    private final Counter copied;
    private volatile boolean migrated;

    ClickCopyJob(
            ClickHouseSettings settings,
            ClickHouse clickHouse,
            ClickHouseSchema schema,
            ClickArchive archive,
            Servers servers,
            ClickCopyStore copies,
            CopiedClickStore log,
            ClickProgressStore progress,
            Clock clock,
            MeterRegistry meters) {
        this.settings = settings;
        this.clickHouse = clickHouse;
        this.schema = schema;
        this.archive = archive;
        this.servers = servers;
        this.copies = copies;
        this.log = log;
        this.progress = progress;
        this.clock = clock;
        copied = Counter.builder("link.clickhouse.rows")
                .description("Rows that were inserted into ClickHouse")
                .register(meters);
    }

    @Override
    public String name() {
        return "clickhouse-copy";
    }

    @Override
    public Duration every() {
        return settings.isSet() ? Duration.ofSeconds(1) : Duration.ofMinutes(1);
    }

    @Override
    public void run(boolean requested) {
        List<Server> up = servers.all().stream()
                .filter(server -> server.up() && !server.shards().isEmpty())
                .toList();
        Optional<ClickCopyStore.Copy> found = copies.find(
                up.stream().flatMap(server -> server.shards().stream()).toList());
        if (!settings.isSet()) {
            if (found.isPresent()) {
                throw new IllegalStateException(
                        "ClickHouse is switched on, but link.clickhouse.url is not set. Set it, or run the command clickhouse-off.");
            }
            return;
        }
        long since = found.isPresent() ? resume(found.get().since()) : begin();
        if (found.filter(copy -> copy.checkpoint() > 0 && !schema.hasCheckpoint(copy.checkpoint()))
                .isPresent()) {
            copyAgainAfterRestore();
        } else if (found.filter(ClickCopyStore.Copy::complete).isPresent()) {
            up.forEach(this::drainFeed);
        } else {
            up.forEach(server -> copies.switchOn(server, since, archive.expiredUntil()));
            copyLog(up);
        }
    }

    private long begin() {
        servers.all().forEach(Server::requireUp);
        schema.migrate();
        long since = clock.millis();
        schema.beginCopy(since);
        return since;
    }

    /** Makes no tables in a ClickHouse that has lost them, since reports would then show a part as the whole. */
    private long resume(long since) {
        if (!schema.holdsCopy(since)) {
            throw new IllegalStateException(
                    "ClickHouse's database " + settings.database() + " lacks the clicks that were copied there since "
                            + Instant.ofEpochMilli(since)
                            + ". Correct link.clickhouse.url, restore the database, or run the command clickhouse-off to begin anew.");
        }
        if (!migrated) {
            schema.migrate();
            migrated = true;
        }
        return since;
    }

    /** If MySQL has given up visits from after the backup, neither has them, and reports must say so. */
    private void copyAgainAfterRestore() {
        long backup = schema.lastCheckpoint();
        long removed = progress.removedUntil(TallyScope.ofWorkspace(0));
        logger.warn("ClickHouse has gone back to {}, so the click log is copied again", Instant.ofEpochMilli(backup));
        copies.restart(removed >= backup - LATE_CLICKS.toMillis() ? removed : 0);
    }

    /** The checkpoint comes after the rows, and before MySQL forgets that they were due. */
    private void flush(ClickHouseWriter writer, Server server) {
        long rows = writer.flush();
        if (rows > 0) {
            copied.increment((double) rows);
            long now = clock.millis();
            schema.recordCheckpoint(now);
            copies.markCheckpoint(server, now);
        }
    }

    private void copyLog(List<Server> up) {
        boolean more = true;
        while (more) {
            more = false;
            for (Server server : up) {
                for (var position : copies.unfinished(server).entrySet()) {
                    if (Thread.currentThread().isInterrupted()) {
                        return;
                    }
                    more |= copyStep(server, position.getKey(), position.getValue());
                }
                drainFeed(server);
            }
        }
        if (up.stream().mapToInt(server -> server.shards().size()).sum() == Shards.COUNT) {
            // The writers have left out what any shard had given up.
            copies.markRemoved(copies.find(Shards.all()).orElseThrow().removedUntil());
            copies.markComplete();
        }
    }

    /** Returns whether the shard has more. */
    private boolean copyStep(Server server, int shard, byte[] start) {
        ClickHouseWriter writer = newWriter(server);
        byte[] after = start;
        for (int pages = 0; after != null && pages < PAGES_PER_STEP; pages++) {
            List<CopiedClick> page = log.after(shard, after);
            writer.add(page);
            after = page.size() < CopiedClickStore.ROWS_PER_QUERY
                    ? null
                    : page.get(page.size() - 1).click().id();
        }
        flush(writer, server);
        copies.advance(shard, after);
        return after != null;
    }

    private void drainFeed(Server server) {
        // Read first, so that the entries of all that it covers are among those below.
        Map<Integer, Long> countedUntil = progress.countedUntilByShard(server);
        long lastId = ClickFeedStore.lastId(server);
        while (!Thread.currentThread().isInterrupted()) {
            List<ClickFeedStore.Entry> entries = ClickFeedStore.oldest(server, lastId);
            if (entries.isEmpty()) {
                copies.markCounted(server, countedUntil);
                return;
            }
            ClickHouseWriter writer = newWriter(server);
            log.forEachPage(
                    entries.stream().flatMap(entry -> entry.visits().stream()).toList(), writer::add);
            flush(writer, server);
            ClickFeedStore.delete(server, entries);
        }
    }

    private ClickHouseWriter newWriter(Server server) {
        return new ClickHouseWriter(
                clickHouse, copies.find(server.shards()).orElseThrow().removedUntil());
    }
}
