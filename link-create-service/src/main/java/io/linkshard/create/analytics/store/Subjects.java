package io.linkshard.create.analytics.store;

import io.linkshard.common.code.LinkKey;
import java.util.ArrayList;
import java.util.List;

/** The names under which tallies are stored. A rollup's name holds the workspace's id, which keeps workspaces apart. */
public final class Subjects {
    private Subjects() {}

    static String link(LinkKey key) {
        return link(key.domainId(), key.code().value());
    }

    static String link(int domainId, String code) {
        return domainId + ":" + code;
    }

    public static LinkKey parseLink(String subject) {
        int colon = subject.indexOf(':');
        return LinkKey.of(Integer.parseInt(subject.substring(0, colon)), subject.substring(colon + 1));
    }

    /** Every rollup that counts a visit with this group and these tags. */
    static List<String> rollups(long workspaceId, long groupId, List<String> tags) {
        List<String> subjects = new ArrayList<>(List.of(workspace(workspaceId), group(workspaceId, groupId)));
        tags.forEach(tag -> subjects.add(tag(workspaceId, tag)));
        return subjects;
    }

    static String workspace(long workspaceId) {
        return "w" + workspaceId;
    }

    static String group(long workspaceId, long groupId) {
        return "g" + workspaceId + ":" + groupId;
    }

    /** How the subjects of a workspace's groups and tags begin. */
    static List<String> prefixesOfParts(long workspaceId) {
        return List.of("g" + workspaceId + ":", tag(workspaceId, ""));
    }

    static String tag(long workspaceId, String tag) {
        return "t" + workspaceId + ":" + tag;
    }
}
