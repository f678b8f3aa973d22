package io.linkshard.create.analytics.store;

import java.util.Collection;
import java.util.Comparator;
import java.util.Map;
import java.util.TreeMap;

/** The counts of {@link Visit#tagged} values, for each dimension and each kind of visit. */
final class TaggedCounts {
    private record Tag(int dimensionId, int kindCode) {}

    private static final Comparator<Tag> ORDER =
            Comparator.comparingInt(Tag::dimensionId).thenComparingInt(Tag::kindCode);

    private final Map<Tag, ValueCounts> counts = new TreeMap<>(ORDER);

    /** Without the visits that have no value. */
    ValueCounts of(Dimension dimension, Visit.Kind kind) {
        return counts.getOrDefault(new Tag(dimension.id(), kind.code()), new ValueCounts());
    }

    Collection<ValueCounts> all() {
        return counts.values();
    }

    void add(Visit visit) {
        visit.tagged()
                .forEach((id, value) ->
                        countsFor(new Tag(id, visit.kind().code())).add(value));
    }

    void remove(Visit visit) {
        visit.tagged()
                .forEach((id, value) ->
                        countsFor(new Tag(id, visit.kind().code())).remove(value));
    }

    void rename(ValueRenaming.Change change) {
        counts.forEach((tag, values) -> values.rename(value -> change.apply(tag.dimensionId(), value)));
    }

    void write(PackedWriter out) {
        out.number(counts.size());
        counts.forEach((tag, values) -> {
            out.number(tag.dimensionId());
            out.number(tag.kindCode());
            values.write(out);
        });
    }

    /** Adds what {@link #write} wrote. */
    void merge(PackedReader in) {
        for (int left = in.integer(); left > 0; left--) {
            countsFor(new Tag(in.integer(), in.integer())).merge(in);
        }
    }

    private ValueCounts countsFor(Tag tag) {
        return counts.computeIfAbsent(tag, absent -> new ValueCounts());
    }
}
