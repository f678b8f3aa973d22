package io.linkshard.create.link;

import io.linkshard.create.link.code.CodePool;
import io.linkshard.create.link.code.CodeRequest;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A checked request for one link.
 *
 * @param resumable whether the same request id may come again, so that the link must not dodge a server that is down
 * @param createdAt an imported link's own date
 * @param newGroup the name of the link's group, if that is yet to be made
 * @param granted the visits that an imported link had used of its {@code maxClicks}
 */
public record NewLink(
        long workspaceId,
        int domainId,
        LinkOptions options,
        CodeRequest code,
        Origin origin,
        RequestId requestId,
        boolean resumable,
        @Nullable Instant createdAt,
        long importedClicks,
        long granted,
        @Nullable String newGroup) {

    public NewLink {
        options = options.checked();
    }

    /** @throws ApiException if the options break a rule, or the link would have ended already */
    public static NewLink of(
            long workspaceId,
            int domainId,
            LinkOptions options,
            CodeRequest code,
            Origin origin,
            @Nullable String newGroup,
            Instant now) {
        NewLink link = new NewLink(
                workspaceId, domainId, options, code, origin, RequestId.random(), false, null, 0, 0, newGroup);
        // A mistyped year must not send out a million dead links. An import may bring ended ones along.
        if (origin.importId() == null
                && options.expiresAt() != null
                && !options.expiresAt().isAfter(now)) {
            throw ApiException.invalid("expiresAt", Message.of("input.not-in-future"));
        }
        return link;
    }

    /**
     * The same request under an id that its retries will have too.
     *
     * @param poolNumber from {@link CodePool#reserve} and stored with the id, where the code wants one
     */
    public NewLink resumable(RequestId id, @Nullable Long poolNumber) {
        CodeRequest reserved = code.withPoolNumber(poolNumber);
        return new NewLink(
                workspaceId,
                domainId,
                options,
                reserved,
                origin,
                id,
                true,
                createdAt,
                importedClicks,
                granted,
                newGroup);
    }

    /** With what a link brings along from its earlier home. */
    public NewLink imported(LinkOptions restored, @Nullable Instant madeAt, long clicks, long used) {
        return new NewLink(
                workspaceId, domainId, restored, code, origin, requestId, resumable, madeAt, clicks, used, newGroup);
    }

    /** Once its group is made. */
    public NewLink inGroup(long groupId) {
        return new NewLink(
                workspaceId,
                domainId,
                options.with(draft -> draft.groupId = groupId),
                code,
                origin,
                requestId,
                resumable,
                createdAt,
                importedClicks,
                granted,
                null);
    }
}
