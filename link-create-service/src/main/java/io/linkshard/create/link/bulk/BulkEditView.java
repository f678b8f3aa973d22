package io.linkshard.create.link.bulk;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A bulk edit and how far it has come.
 *
 * @param state {@code running}, {@code done}, {@code failed} or {@code cancelled}
 * @param matched the links found so far: those changed, those that failed, and those that needed no change
 * @param errors the first of the links that failed
 * @param failure why the whole edit stopped
 */
public record BulkEditView(
        long id,
        String state,
        long matched,
        long changed,
        long failed,
        List<LinkError> errors,
        @Nullable String failure,
        Instant createdAt,
        @Nullable Instant finishedAt) {

    /** A link that the patch does not fit, and that was left as it was. */
    public record LinkError(String code, String domain, String message) {}
}
