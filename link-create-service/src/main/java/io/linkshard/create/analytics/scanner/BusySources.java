package io.linkshard.create.analytics.scanner;

import java.util.BitSet;

/**
 * Counts clicks by source (a workspace and a network) and by period, in fixed memory, to rule out the many sources that
 * are too quiet for any of the {@link ScannerRules}. Sources may share a counter, which can only make them look busier.
 */
final class BusySources {
    private static final int CELL_BITS = 19;

    /** The fewest clicks that a rule asks for. Bare clicks weigh more, since it takes fewer of them. */
    private static final int BUSY = ScannerRules.ONE_AGENT_FROM_HOSTING;

    private static final int BARE_WEIGHT = (BUSY + ScannerRules.BARE_FROM_HOSTING - 1) / ScannerRules.BARE_FROM_HOSTING;

    private final int[] weights = new int[1 << CELL_BITS];
    private final BitSet changed = new BitSet(1 << CELL_BITS);
    private boolean any;

    /** @param isNew whether the click has not been checked yet */
    void add(int source, long time, boolean bare, boolean isNew) {
        int cell = cell(source, time / ScannerRules.WINDOW_MILLIS);
        weights[cell] += bare ? BARE_WEIGHT : 1;
        if (isNew) {
            changed.set(cell);
        }
        any = any || isBusy(source, time);
    }

    boolean any() {
        return any;
    }

    /** Whether a click could be in a burst together with a new one. A window lies within two periods. */
    boolean isBusy(int source, long time) {
        long period = time / ScannerRules.WINDOW_MILLIS;
        int cell = cell(source, period);
        return areBusy(cell, cell(source, period - 1)) || areBusy(cell, cell(source, period + 1));
    }

    private boolean areBusy(int one, int other) {
        return weights[one] + weights[other] >= BUSY && (changed.get(one) || changed.get(other));
    }

    /** A source is a hash already. Its periods are neighbours, so that they are read together. */
    private static int cell(int source, long period) {
        return (int) (source + period) & ((1 << CELL_BITS) - 1);
    }
}
