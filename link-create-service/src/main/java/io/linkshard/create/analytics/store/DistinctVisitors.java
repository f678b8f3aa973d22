package io.linkshard.create.analytics.store;

import com.dynatrace.hash4j.distinctcount.UltraLogLog;
import java.util.Arrays;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A mergeable count of distinct visitors: their tokens while those take less room than a sketch, and then an
 * UltraLogLog of 16 KiB, whose standard error is 0.6%.
 */
final class DistinctVisitors {
    private static final int PRECISION = 14;
    private static final int MAX_TOKENS = 4096;

    private int[] tokens = new int[8];
    private int size;
    private @Nullable UltraLogLog sketch;

    void add(int token) {
        if (sketch == null && size == tokens.length) {
            sortAndDeduplicate();
            tokens = Arrays.copyOf(tokens, Math.max(8, 2 * size));
        }
        if (sketch != null) {
            sketch.addToken(token);
        } else {
            tokens[size++] = token;
        }
    }

    /** Whether the visitor is here and could be removed, which a sketch does not allow. */
    boolean canRemove(int token) {
        sortAndDeduplicate();
        return Arrays.binarySearch(tokens, 0, size, token) >= 0;
    }

    void removeAll(Set<Integer> gone) {
        tokens = Arrays.stream(tokens, 0, size)
                .filter(token -> !gone.contains(token))
                .toArray();
        size = tokens.length;
    }

    long count() {
        sortAndDeduplicate();
        return sketch == null ? size : Math.round(sketch.getDistinctCountEstimate());
    }

    void write(PackedWriter out) {
        sortAndDeduplicate();
        if (sketch != null) {
            out.number(MAX_TOKENS + 1);
            out.raw(sketch.getState());
            return;
        }
        out.number(size);
        long previous = Integer.MIN_VALUE;
        for (int i = 0; i < size; i++) {
            out.number(tokens[i] - previous);
            previous = tokens[i];
        }
    }

    /** Adds the visitors that {@link #write} wrote. */
    void merge(PackedReader in) {
        int count = in.integer();
        if (count > MAX_TOKENS) {
            toSketch().add(UltraLogLog.wrap(in.raw(1 << PRECISION)));
            return;
        }
        if (sketch == null && size == 0) {
            tokens = new int[2 * count];
        }
        long token = Integer.MIN_VALUE;
        for (int i = 0; i < count; i++) {
            token += in.number();
            add((int) token);
        }
    }

    /** Also changes to the sketch, once there are too many tokens. */
    private void sortAndDeduplicate() {
        Arrays.sort(tokens, 0, size);
        int distinct = 0;
        for (int i = 0; i < size; i++) {
            if (distinct == 0 || tokens[i] != tokens[distinct - 1]) {
                tokens[distinct++] = tokens[i];
            }
        }
        size = distinct;
        if (size > MAX_TOKENS) {
            toSketch();
        }
    }

    private UltraLogLog toSketch() {
        if (sketch == null) {
            sketch = UltraLogLog.create(PRECISION);
            for (int i = 0; i < size; i++) {
                sketch.addToken(tokens[i]);
            }
            size = 0;
        }
        return sketch;
    }
}
