package io.linkshard.create.link.lifecycle;

import static java.util.Objects.requireNonNull;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.link.LifecycleSettings;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.store.ArchiveStore;
import io.linkshard.create.link.store.ClickTotals;
import io.linkshard.create.link.store.LinkReader;
import io.linkshard.create.platform.job.Job;
import io.linkshard.create.platform.job.ShardBatches;
import io.linkshard.create.platform.mysql.Servers;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Looks at the links whose {@code review_at} has come, and moves each on or sets it a new date. */
@Component
final class LifecycleJob implements Job {
    private static final int BATCH = 200;

    private final Servers servers;
    private final LinkReader reader;
    private final ArchiveStore archive;
    private final LifecycleSettings settings;
    private final Clock clock;

    LifecycleJob(Servers servers, LinkReader reader, ArchiveStore archive, LifecycleSettings settings, Clock clock) {
        this.servers = servers;
        this.reader = reader;
        this.archive = archive;
        this.settings = settings;
        this.clock = clock;
    }

    @Override
    public String name() {
        return "lifecycle";
    }

    @Override
    public Duration every() {
        return Duration.ofMinutes(10);
    }

    @Override
    public void run(boolean requested) {
        Instant start = clock.instant();
        ShardBatches.run(servers, shard -> review(shard, start) == BATCH);
    }

    private int review(int shard, Instant dueBy) {
        List<LinkKey> due = archive.due(shard, dueBy, BATCH);
        Map<LinkKey, ClickTotals> totals = ClickTotals.read(servers, due);
        for (List<LinkKey> batch : reader.batches(due)) {
            reader.findAll(batch)
                    .forEach((key, link) -> review(
                            link, totals.getOrDefault(key, ClickTotals.NONE).lastClickAt()));
        }
        return due.size();
    }

    private void review(Link link, @Nullable Instant lastClick) {
        Instant now = clock.instant();
        Instant forgetAt = settings.forgetAt(link);
        if (link.tier() == Link.Tier.FORGOTTEN || (forgetAt != null && !forgetAt.isAfter(now))) {
            archive.erase(link);
            return;
        }
        if (link.tier() == Link.Tier.ARCHIVED) {
            archive.reviewAt(link, forgetAt);
            return;
        }
        boolean clickedLast = lastClick != null && lastClick.isAfter(link.updatedAt());
        Instant lastUsed =
                settings.idleAfter() == null ? now : clickedLast ? requireNonNull(lastClick) : link.updatedAt();
        Instant next = settings.nextReview(link, lastUsed);
        if (next.isAfter(now)) {
            archive.reviewAt(link, next);
        } else {
            archive.archive(link);
        }
    }
}
