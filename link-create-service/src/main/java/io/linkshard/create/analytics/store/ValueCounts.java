package io.linkshard.create.analytics.store;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * Clicks by value, in bounded space. A stored row is exact up to {@value #MAX_VALUES} values. Past that, the rarest are
 * <i>folded</i>: their names are dropped and their clicks go to a remainder. So the sum stays exact, and a count can
 * only be too low.
 *
 * <p>Folding by count alone would shut out a value that comes steadily but late, behind early values that never came
 * again. So, as in lossy counting, a new value is credited with the highest rank ever folded, which is the most that it
 * can have lost. Credit decides what is kept and is never reported.
 */
public final class ValueCounts {
    static final int MAX_VALUES = 500;
    /** Room for some 60,000 ordinary values, or for a thousand of the longest. */
    static final long MAX_MEMORY_BYTES = 8 << 20;
    /** About what a map entry, a counter and a string take beside the string's text. */
    private static final int BYTES_PER_VALUE = 110;

    private final Map<String, Counter> counters = new HashMap<>();
    private long foldedClicks;
    private long highestFoldedRank;
    /** As {@link #highestFoldedRank}, but only of what {@link #limitMemory} folded. Merged rows bring their own credit. */
    private long mergeCredit;

    private long memoryBytes;

    public record Count(String value, long clicks) {}

    private static final class Counter {
        long clicks;
        long credit;

        long rank() {
            return clicks + credit;
        }
    }

    /** The largest first, and equal ones by name. */
    public List<Count> top(int limit) {
        return counters.entrySet().stream()
                .filter(entry -> entry.getValue().clicks > 0)
                .map(entry -> new Count(entry.getKey(), entry.getValue().clicks))
                .sorted(Comparator.comparingLong(Count::clicks).reversed().thenComparing(Count::value))
                .limit(limit)
                .toList();
    }

    /** Whether nothing has been folded. */
    public boolean exact() {
        return foldedClicks == 0;
    }

    void add(String value) {
        Counter counter = counters.get(value);
        if (counter == null) {
            counter = newCounter(value, highestFoldedRank);
            counters.put(value, counter);
        }
        counter.clicks++;
    }

    /**
     * Takes one click away, from the remainder if the value has been folded. A row that never counted the click goes
     * below zero, which the row that did makes up for in the sum.
     */
    void remove(String value) {
        if (foldedClicks > 0 && !counters.containsKey(value)) {
            foldedClicks--;
        } else if (--counters.computeIfAbsent(value, absent -> newCounter(value, 0)).clicks == 0) {
            memoryBytes -= BYTES_PER_VALUE + value.length();
            counters.remove(value);
        }
    }

    /** A copy in which whatever is lacking from this total is counted under the empty string. */
    ValueCounts withMissingUpTo(long total) {
        ValueCounts copy = new ValueCounts();
        copy.counters.putAll(counters);
        copy.foldedClicks = foldedClicks;
        Counter missing = new Counter();
        missing.clicks = total
                - foldedClicks
                - counters.values().stream()
                        .mapToLong(counter -> counter.clicks)
                        .sum();
        if (missing.clicks > 0) {
            copy.counters.put("", missing);
        }
        return copy;
    }

    /** Values that get the same name are added up. */
    void rename(UnaryOperator<String> names) {
        Map<String, Counter> before = new HashMap<>(counters);
        counters.clear();
        memoryBytes = 0;
        before.forEach((value, counter) -> {
            Counter sum = counters.computeIfAbsent(names.apply(value), name -> newCounter(name, counter.credit));
            sum.clicks += counter.clicks;
        });
    }

    void write(PackedWriter out) {
        if (counters.size() > MAX_VALUES) {
            rarestFirst().subList(0, counters.size() - MAX_VALUES / 2).forEach(this::fold);
        }
        out.number(foldedClicks);
        out.number(highestFoldedRank);
        out.number(counters.size());
        counters.forEach((value, counter) -> {
            out.text(value);
            out.number(counter.clicks);
            out.number(counter.credit);
        });
    }

    /** Adds the counts that {@link #write} wrote. */
    void merge(PackedReader in) {
        foldedClicks += in.number();
        highestFoldedRank += in.number();
        for (int left = in.integer(); left > 0; left--) {
            Counter counter = counters.computeIfAbsent(in.text(), value -> newCounter(value, mergeCredit));
            counter.clicks += in.number();
            counter.credit += in.number();
        }
    }

    /** Once the values take more than {@link #MAX_MEMORY_BYTES}, folds the rarest until they take half of that. */
    void limitMemory() {
        if (memoryBytes <= MAX_MEMORY_BYTES) {
            return;
        }
        for (Map.Entry<String, Counter> rare : rarestFirst()) {
            if (memoryBytes <= MAX_MEMORY_BYTES / 2) {
                break;
            }
            mergeCredit = Math.max(mergeCredit, rare.getValue().rank());
            fold(rare);
        }
    }

    private Counter newCounter(String value, long credit) {
        Counter counter = new Counter();
        counter.credit = credit;
        memoryBytes += BYTES_PER_VALUE + value.length();
        return counter;
    }

    private List<Map.Entry<String, Counter>> rarestFirst() {
        List<Map.Entry<String, Counter>> ranked = new ArrayList<>(counters.entrySet());
        ranked.sort(Comparator.comparingLong(entry -> entry.getValue().rank()));
        return ranked;
    }

    private void fold(Map.Entry<String, Counter> rare) {
        foldedClicks += rare.getValue().clicks;
        highestFoldedRank = Math.max(highestFoldedRank, rare.getValue().rank());
        memoryBytes -= BYTES_PER_VALUE + rare.getKey().length();
        counters.remove(rare.getKey());
    }
}
