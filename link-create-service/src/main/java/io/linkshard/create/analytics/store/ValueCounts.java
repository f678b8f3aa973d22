package io.linkshard.create.analytics.store;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Clicks by value, in bounded space. Counts are exact up to {@value #MAX_VALUES} values. Past that, writing folds the
 * weaker half into a remainder, so the sum stays exact and a count can only be too low.
 *
 * <p>Folding by count alone would shut out a value that comes steadily but late, behind early values that never came
 * again. So, as in lossy counting, a newcomer is credited with the highest rank ever folded, which is the most that it
 * can have lost. Credit decides what is kept and is never reported.
 */
public final class ValueCounts {
    static final int MAX_VALUES = 500;

    private final Map<String, Slot> slots = new HashMap<>();
    private long folded;
    private long floor;

    public record Count(String value, long clicks) {}

    private static final class Slot {
        long clicks;
        long credit;

        long rank() {
            return clicks + credit;
        }
    }

    /** The largest first, and equals by name. */
    public List<Count> top(int limit) {
        return slots.entrySet().stream()
                .map(entry -> new Count(entry.getKey(), entry.getValue().clicks))
                .sorted(Comparator.comparingLong(Count::clicks).reversed().thenComparing(Count::value))
                .limit(limit)
                .toList();
    }

    /** Whether nothing has been folded. */
    public boolean exact() {
        return folded == 0;
    }

    void add(String value) {
        Slot slot = slots.get(value);
        if (slot == null) {
            slot = new Slot();
            slot.credit = floor;
            slots.put(value, slot);
        }
        slot.clicks++;
    }

    void write(PackedWriter out) {
        if (slots.size() > MAX_VALUES) {
            fold();
        }
        out.number(folded);
        out.number(floor);
        out.number(slots.size());
        slots.forEach((value, slot) -> {
            out.text(value);
            out.number(slot.clicks);
            out.number(slot.credit);
        });
    }

    /** Adds the counts that {@link #write} wrote. */
    void merge(PackedReader in) {
        folded += in.number();
        floor += in.number();
        for (int left = in.integer(); left > 0; left--) {
            Slot slot = slots.computeIfAbsent(in.text(), value -> new Slot());
            slot.clicks += in.number();
            slot.credit += in.number();
        }
    }

    private void fold() {
        List<Map.Entry<String, Slot>> ranked = new ArrayList<>(slots.entrySet());
        ranked.sort(Comparator.comparingLong(entry -> entry.getValue().rank()));
        for (Map.Entry<String, Slot> weak : ranked.subList(0, ranked.size() - MAX_VALUES / 2)) {
            folded += weak.getValue().clicks;
            floor = Math.max(floor, weak.getValue().rank());
            slots.remove(weak.getKey());
        }
    }
}
