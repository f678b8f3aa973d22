package io.linkshard.create.analytics.store;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** For the clicks of one batch: 0 for one that is clear, or the time by which the scanner check will have decided. */
final class VerdictTimes implements ToLongFunction<ParsedClick> {

    /** A burst's window, the check's pause and its work, with room to spare. */
    private static final Duration WAIT = Duration.ofSeconds(30);

    private final List<ParsedClick> batch;
    private final long verdictAt;
    private @Nullable Set<Integer> doubtedVisitors;

    VerdictTimes(List<ParsedClick> batch, long now) {
        this.batch = batch;
        verdictAt = now + WAIT.toMillis();
    }

    /** Doubt about a visitor covers its earlier clicks in the batch too. */
    @Override
    public long applyAsLong(ParsedClick click) {
        if (doubtedVisitors == null) {
            doubtedVisitors = batch.stream()
                    .filter(other -> other.signals() != null && other.signals().inDoubt())
                    .map(other -> other.visit().visitor())
                    .collect(Collectors.toSet());
        }
        return click.signals() != null && doubtedVisitors.contains(click.visit().visitor()) ? verdictAt : 0;
    }
}
