package io.linkshard.create.analytics.store;

import io.linkshard.common.code.LinkKey;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The answer to a {@link CountQuery}. Each list of values has the largest first, and the empty string for visits that
 * have none.
 *
 * @param series the clicks of each bucket
 * @param seriesVisitors null unless they were asked for
 * @param breakdowns of the clicks, for {@link Dimension#ALL}
 * @param botBreakdowns of the bots' visits, for {@link Dimension#OF_BOTS}
 * @param countedUntil visits before this time have all been stored; null until the consumer has run
 * @param completeFrom see {@link ClickReader#completeFrom}
 */
public record ClickCounts(
        long clicks,
        long botClicks,
        long lateVisits,
        long visitors,
        List<Long> series,
        @Nullable List<Long> seriesVisitors,
        Map<Dimension, List<ValueCounts.Count>> breakdowns,
        Map<Dimension, List<ValueCounts.Count>> botBreakdowns,
        List<LinkClicks> topLinks,
        @Nullable Instant countedUntil,
        @Nullable Instant completeFrom) {

    public record LinkClicks(LinkKey link, long clicks) {}
}
