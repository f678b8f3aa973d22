package io.linkshard.create.analytics.store;

import io.linkshard.common.code.LinkKey;
import java.util.List;

/**
 * A checked and enriched event, as the click log stores it.
 *
 * @param network the visitor's masked address, or empty if it is not known
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record ParsedClick(
        byte[] id,
        long time,
        LinkKey key,
        int shard,
        long workspace,
        long group,
        List<String> tags,
        Visit visit,
        String network) {

    public ParsedClick(
            byte[] id, long time, LinkKey key, int shard, long workspace, long group, List<String> tags, Visit visit) {
        this(id, time, key, shard, workspace, group, tags, visit, "");
    }

    public ParsedClick withVisit(Visit changed) {
        return new ParsedClick(id, time, key, shard, workspace, group, tags, changed, network);
    }

    ParsedClick filedUnder(long workspaceId, long groupId, List<String> tagNames) {
        return new ParsedClick(id, time, key, shard, workspaceId, groupId, tagNames, visit, network);
    }
}
