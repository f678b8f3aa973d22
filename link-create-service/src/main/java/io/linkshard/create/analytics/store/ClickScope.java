package io.linkshard.create.analytics.store;

import io.linkshard.common.code.LinkKey;
import io.linkshard.common.code.Shards;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Whose visits are meant: one link's, or those of a workspace that meet every part that is not null. The group and the
 * tag are those that the link had at the time of the visit, and deleted links are included.
 *
 * @param importId the import that made the link
 */
public record ClickScope(
        long workspaceId,
        @Nullable LinkKey link,
        @Nullable Set<Long> groupIds,
        @Nullable String tag,
        @Nullable Long importId,
        @Nullable Integer domainId) {

    /** The caller has checked whose link it is. */
    public static ClickScope ofLink(LinkKey link) {
        return new ClickScope(0, link, null, null, null, null);
    }

    public static ClickScope ofWorkspace(long workspaceId) {
        return new ClickScope(workspaceId, null, null, null, null, null);
    }

    /** The narrowest sums that hold all of these visits. */
    TallyScope sums() {
        if (link != null) {
            return TallyScope.ofLink(link);
        }
        if (tag != null) {
            return TallyScope.ofTag(workspaceId, tag);
        }
        return groupIds != null ? TallyScope.ofGroups(workspaceId, groupIds) : TallyScope.ofWorkspace(workspaceId);
    }

    /** Whether the {@link #sums} hold no other visits. */
    boolean hasOwnSums() {
        return importId == null && domainId == null && (groupIds == null || tag == null);
    }

    public List<Integer> shards() {
        if (link != null) {
            return List.of(link.shard());
        }
        return groupIds != null && groupIds.isEmpty() ? List.of() : Shards.all();
    }

    /** The test of what a row of the release does not tell SQL. */
    boolean acceptsFiling(ParsedClick click) {
        return (groupIds == null || groupIds.contains(click.group()))
                && (tag == null || click.tags().contains(tag));
    }

    boolean asksFiling() {
        return groupIds != null || tag != null;
    }
}
