package io.linkshard.create.analytics.ingest;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.analytics.store.Visit;
import java.util.List;

/** A checked and enriched event, ready to store. */
@SuppressWarnings("ArrayRecordComponent") // never compared
record ParsedClick(
        byte[] id, long time, LinkKey key, int shard, long workspace, long group, List<String> tags, Visit visit) {}
