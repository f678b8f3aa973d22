package io.linkshard.create.link.code;

import java.util.HashMap;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Hands out pool numbers from blocks of a MySQL counter, one counter a length. A block unused at exit is just skipped. */
@Component
public final class CodePool {
    private static final int BLOCK = 1_000;

    private final CodePoolStore store;
    private final Map<Integer, Long> next = new HashMap<>();
    private final Map<Integer, Long> end = new HashMap<>();

    CodePool(CodePoolStore store) {
        this.store = store;
    }

    /** The first of {@code count} consecutive numbers that nobody else will get. */
    public long reserve(int length, int count) {
        return store.advance(length, count);
    }

    synchronized long take(int length) {
        long number = next.getOrDefault(length, 0L);
        if (number == end.getOrDefault(length, 0L)) {
            number = reserve(length, BLOCK);
            end.put(length, number + BLOCK);
        }
        next.put(length, number + 1);
        return number;
    }
}
