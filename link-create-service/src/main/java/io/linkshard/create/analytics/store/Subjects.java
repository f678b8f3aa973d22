package io.linkshard.create.analytics.store;

import io.linkshard.common.code.LinkKey;

/** The names under which tallies are stored. Those of rollups hold the workspace, which keeps workspaces apart. */
public final class Subjects {
    private Subjects() {}

    public static String link(LinkKey key) {
        return key.domainId() + ":" + key.code().value();
    }

    public static LinkKey parseLink(String subject) {
        int colon = subject.indexOf(':');
        return LinkKey.of(Integer.parseInt(subject.substring(0, colon)), subject.substring(colon + 1));
    }

    public static String workspace(long workspaceId) {
        return "w" + workspaceId;
    }

    public static String group(long workspaceId, long groupId) {
        return "g" + workspaceId + ":" + groupId;
    }

    public static String tag(long workspaceId, String tag) {
        return "t" + workspaceId + ":" + tag;
    }
}
