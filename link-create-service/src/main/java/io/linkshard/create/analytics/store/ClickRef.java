package io.linkshard.create.analytics.store;

/** Where a visit is in the click log. */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record ClickRef(int shard, byte[] id) {}
