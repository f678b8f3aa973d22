package io.linkshard.create.analytics.store;

import io.linkshard.common.code.LinkKey;
import java.util.List;

/** A checked and enriched event, ready to store. */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record ParsedClick(
        byte[] id, long time, LinkKey key, int shard, long workspace, long group, List<String> tags, Visit visit) {}
