package io.linkshard.create.link.sync.cache;

import io.linkshard.common.cache.CacheWriter;
import io.linkshard.common.entry.Directory;
import io.linkshard.create.shortdomain.Domains;
import java.time.Duration;
import java.util.List;

/** Keeps the directory in Redis, so that a redirect node can start while the create service is down. */
final class DirectoryPublisher {
    private static final Duration AT_LEAST_EVERY = Duration.ofSeconds(5);

    private final CacheWriter writer;
    private final Domains domains;
    private List<Long> written = List.of();
    private long writtenNanos;

    DirectoryPublisher(CacheWriter writer, Domains domains) {
        this.writer = writer;
        this.domains = domains;
    }

    /** @param generations changes when Redis has lost data */
    void refresh(long generations) {
        Directory directory = domains.directory();
        List<Long> current = List.of(directory.version(), generations);
        if (!current.equals(written) || System.nanoTime() - writtenNanos > AT_LEAST_EVERY.toNanos()) {
            writer.publish(directory).join();
            written = current;
            writtenNanos = System.nanoTime();
        }
    }
}
