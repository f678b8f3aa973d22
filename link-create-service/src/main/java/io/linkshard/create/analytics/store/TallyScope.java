package io.linkshard.create.analytics.store;

import io.linkshard.common.code.LinkKey;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Whose visits to sum.
 *
 * @param link null for rollups, which are the sums of a workspace, a group or a tag, and lie on every server
 * @param subjects the {@link Subjects} of the rows
 */
public record TallyScope(@Nullable LinkKey link, List<String> subjects) {
    public static TallyScope ofLink(LinkKey key) {
        return new TallyScope(key, List.of(Subjects.link(key)));
    }

    public static TallyScope ofWorkspace(long workspaceId) {
        return new TallyScope(null, List.of(Subjects.workspace(workspaceId)));
    }

    public static TallyScope ofGroups(long workspaceId, Collection<Long> groupIds) {
        return new TallyScope(
                null,
                groupIds.stream().map(id -> Subjects.group(workspaceId, id)).toList());
    }

    public static TallyScope ofTag(long workspaceId, String tag) {
        return new TallyScope(null, List.of(Subjects.tag(workspaceId, tag)));
    }
}
