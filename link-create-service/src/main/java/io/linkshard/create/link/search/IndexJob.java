package io.linkshard.create.link.search;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.link.store.LinkIndexStore;
import io.linkshard.create.link.store.LinkReader;
import io.linkshard.create.link.sync.changelog.Change;
import io.linkshard.create.link.sync.changelog.ChangeLogStore;
import io.linkshard.create.platform.job.Job;
import io.linkshard.create.platform.job.ShardBatches;
import io.linkshard.create.platform.mysql.Servers;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/**
 * Indexes what older instances wrote: everything from before an upgrade, and what they write during one. It follows
 * the change log, or walks the shard if the log no longer reaches back far enough.
 */
@Component
final class IndexJob implements Job {
    private static final int BATCH = 500;

    private final Servers servers;
    private final LinkIndexStore index;
    private final LinkReader reader;
    private final ChangeLogStore log;

    IndexJob(Servers servers, LinkIndexStore index, LinkReader reader, ChangeLogStore log, MeterRegistry meters) {
        this.servers = servers;
        this.index = index;
        this.reader = reader;
        this.log = log;
        Gauge.builder("link.index.backlog", servers, IndexJob::backlog)
                .description("Changes that the link index lacks, which make lists slow until it has them")
                .register(meters);
    }

    @Override
    public String name() {
        return "link-index";
    }

    @Override
    public Duration every() {
        return Duration.ofSeconds(30);
    }

    @Override
    public void run(boolean requested) {
        ShardBatches.run(servers, this::step);
        ShardBatches.run(servers, shard -> {
            index.ensureClickIndexes(shard);
            return index.fillWorkspacesOfCounts(shard, BATCH) == BATCH;
        });
    }

    private static double backlog(Servers servers) {
        return servers.all().stream()
                .flatMap(server -> Stream.ofNullable(server.counters()))
                .flatMap(counters -> counters.shards().stream())
                .mapToLong(shard -> shard.head() - shard.indexed())
                .sum();
    }

    /** Returns whether the shard has more to do. */
    private boolean step(int shard) {
        LinkIndexStore.Progress progress = index.progress(shard);
        Long goal = progress.goal();
        if (goal == null) {
            if (progress.checked() < progress.head()) {
                index.plan(progress);
            }
            return progress.indexed() < progress.head();
        }
        List<Change> changes = progress.last() == null ? log.read(shard, progress.checked(), BATCH) : List.of();
        boolean logGoesOn = !changes.isEmpty() && changes.get(0).position() == progress.checked() + 1;
        boolean more = logGoesOn ? followLog(progress, changes, goal) : walkTable(progress);
        if (!more) {
            index.finish(progress);
        }
        return more;
    }

    private boolean followLog(LinkIndexStore.Progress pass, List<Change> changes, long goal) {
        index.reindex(pass.shard(), changes.stream().map(Change::key).distinct().toList());
        long position = changes.get(changes.size() - 1).position();
        if (position < goal) {
            index.advanceInLog(pass, position);
        }
        return position < goal;
    }

    private boolean walkTable(LinkIndexStore.Progress pass) {
        List<LinkKey> keys = reader.keysAfter(pass.shard(), pass.last(), BATCH);
        index.reindex(pass.shard(), keys);
        if (keys.size() == BATCH) {
            index.advanceInTable(pass, keys.get(BATCH - 1));
        }
        return keys.size() == BATCH;
    }
}
