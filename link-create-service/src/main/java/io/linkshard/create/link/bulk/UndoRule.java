package io.linkshard.create.link.bulk;

import io.linkshard.create.link.Link;
import io.linkshard.create.link.Revision;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import java.time.Instant;
import java.util.List;

/** Works out what undoing one edit makes of a link. */
final class UndoRule {
    /** A link with more edits since is not searched for whether they cancel out. */
    static final int MAX_LATER_EDITS = 10;

    private UndoRule() {}

    /**
     * Later edits that cancel out do not count, so that two bulk edits can be undone one after the other. Nor does a ban.
     *
     * @param later the link's edits after this one, newest first
     * @return the link itself if it is as it was before the edit already
     * @throws ApiException if somebody has edited the link since
     */
    static Link undo(Link link, Revision edit, List<Revision> later, Instant now) {
        if (later.size() > MAX_LATER_EDITS || !later.stream().allMatch(Revision::revertible)) {
            throw editedSince();
        }
        Link afterEdit = link;
        for (Revision revision : later) {
            afterEdit = revision.revert(afterEdit, now);
        }
        if (alike(link, afterEdit)) {
            return edit.revert(link, now);
        }
        if (alike(link, edit.revert(afterEdit, now))) {
            return link;
        }
        throw editedSince();
    }

    private static boolean alike(Link one, Link other) {
        return one.options().equals(other.options()) && (one.deletedAt() == null) == (other.deletedAt() == null);
    }

    private static ApiException editedSince() {
        return new ApiException(ErrorType.CONFLICT, Message.of("bulk.edited-since"));
    }
}
