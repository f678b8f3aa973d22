package io.linkshard.create.analytics.store;

import io.linkshard.create.link.ErasedId;
import java.util.Map;
import java.util.Set;

/** The values that an erasure replaces with {@link ErasedId#PLACEHOLDER}, in clicks and in their sums. */
public record ValueRenaming(Map<Dimension, Set<String>> values) {
    /** A change to the values of visits. A dimension is given by its id, since rows may hold ones that are not known. */
    interface Change {
        String apply(int dimensionId, String value);
    }

    String apply(int dimensionId, String value) {
        return values.entrySet().stream()
                        .anyMatch(entry -> entry.getKey().id() == dimensionId
                                && entry.getValue().contains(value))
                ? ErasedId.PLACEHOLDER
                : value;
    }
}
