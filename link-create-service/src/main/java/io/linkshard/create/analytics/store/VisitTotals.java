package io.linkshard.create.analytics.store;

import org.jspecify.annotations.Nullable;

/** Visits by kind, such as what a batch adds to a link's counters or a workspace's usage. */
final class VisitTotals {
    long workspace;
    long clicks;
    long botClicks;
    long lateVisits;

    @Nullable
    Long firstClickAt;

    @Nullable
    Long lastClickAt;

    long visits() {
        return clicks + botClicks + lateVisits;
    }

    /** Clicks must come oldest first. */
    void add(ParsedClick click) {
        workspace = click.workspace();
        switch (click.visit().kind()) {
            case BOT -> botClicks++;
            case LATE -> lateVisits++;
            case CLICK -> {
                clicks++;
                lastClickAt = click.time();
                if (firstClickAt == null) {
                    firstClickAt = lastClickAt;
                }
            }
        }
    }
}
