package io.linkshard.create.link.bulk;

import io.linkshard.create.platform.message.Message;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A bulk edit and how far it has come.
 *
 * @param action {@code edit}, {@code delete} or {@code undo}
 * @param undoes the bulk edit that an undo reverses
 * @param state {@code running}, {@code done}, {@code failed} or {@code cancelled}
 * @param matched the links found so far: those changed, those that failed, and those that needed no change
 * @param errors the first of the links that failed
 * @param failure why the whole edit stopped
 */
public record BulkEditView(
        long id,
        String action,
        @Nullable Long undoes,
        String state,
        long matched,
        long changed,
        long failed,
        List<LinkError> errors,
        @Nullable Message failure,
        Instant createdAt,
        @Nullable Instant finishedAt) {

    /** A link that was left as it was, and why. */
    public record LinkError(String code, String domain, Message message) {}
}
