package io.linkshard.create.analytics.store;

import io.linkshard.common.code.LinkKey;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A checked and enriched event, as the click log stores it.
 *
 * @param network the visitor's masked address, or empty if it is not known
 * @param signals null unless the visit is a click on its way in, which the scanner check should see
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
        String network,
        @Nullable ScannerSignals signals) {

    public ParsedClick(
            byte[] id,
            long time,
            LinkKey key,
            int shard,
            long workspace,
            long group,
            List<String> tags,
            Visit visit,
            String network) {
        this(id, time, key, shard, workspace, group, tags, visit, network, null);
    }

    public ParsedClick(
            byte[] id, long time, LinkKey key, int shard, long workspace, long group, List<String> tags, Visit visit) {
        this(id, time, key, shard, workspace, group, tags, visit, "");
    }

    public ParsedClick withVisit(Visit changed) {
        return new ParsedClick(id, time, key, shard, workspace, group, tags, changed, network);
    }

    /** Without its network. */
    ParsedClick anonymized(Visit renamed) {
        return new ParsedClick(id, time, key, shard, workspace, group, tags, renamed);
    }

    ParsedClick filedUnder(long workspaceId, long groupId, List<String> tagNames) {
        return new ParsedClick(id, time, key, shard, workspaceId, groupId, tagNames, visit, network);
    }
}
