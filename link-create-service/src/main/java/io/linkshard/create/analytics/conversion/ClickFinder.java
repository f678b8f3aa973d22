package io.linkshard.create.analytics.conversion;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.analytics.clickhouse.ClickArchive;
import io.linkshard.create.analytics.store.ClickLookupStore;
import io.linkshard.create.analytics.store.ParsedClick;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Finds the click that a conversion belongs to. ClickHouse is asked only if MySQL has none, so new sales do not depend on it. */
@Component
final class ClickFinder {
    private final ClickLookupStore log;
    private final ClickArchive archive;

    ClickFinder(ClickLookupStore log, ClickArchive archive) {
        this.log = log;
        this.archive = archive;
    }

    Optional<ParsedClick> byId(long workspaceId, byte[] id) {
        return log.byId(workspaceId, id).or(() -> archive.byId(workspaceId, id));
    }

    /** Some of the last clicks of people on a link before this time, newest first. */
    List<ParsedClick> lastBefore(LinkKey link, Instant time, int limit) {
        List<ParsedClick> recent = log.lastBefore(link, time, limit);
        return recent.isEmpty() ? archive.lastBefore(link, time, limit) : recent;
    }
}
