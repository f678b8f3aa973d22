package io.linkshard.common.entry;

/** One arm of a split: it gets {@code weight} parts of the visitors that no rule has taken. */
public record Variant(String url, int weight) {}
