package io.linkshard.create.link;

import io.linkshard.common.code.LinkKey;
import io.linkshard.common.entry.Directory;
import io.linkshard.common.entry.LinkEntry;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A link as MySQL has it.
 *
 * @param version 1 when made, and one more with each edit
 * @param granted visits used of {@code maxClicks}
 */
public record Link(
        LinkKey key,
        long workspaceId,
        long version,
        Tier tier,
        LinkOptions options,
        boolean banned,
        @Nullable Instant deletedAt,
        long granted,
        long importedClicks,
        RequestId requestId,
        Origin origin,
        Instant createdAt,
        Instant updatedAt) {

    /** Where the link's details are. */
    public enum Tier {
        WHOLE,
        /** In the history table. */
        ARCHIVED,
        /** Gone for good; the row only keeps the code from being used again. */
        FORGOTTEN
    }

    public Link edited(LinkOptions changed) {
        return with(changed, banned, deletedAt);
    }

    public Link withBan(boolean ban) {
        return with(options, ban, deletedAt);
    }

    public Link deleted(Instant now) {
        return with(options, banned, now);
    }

    public LinkStatus status(Instant now) {
        if (deletedAt != null || tier == Tier.FORGOTTEN) {
            return LinkStatus.DELETED;
        }
        if (banned) {
            return LinkStatus.BANNED;
        }
        if (!options.enabled()) {
            return LinkStatus.DISABLED;
        }
        if (options.maxClicks() != null && granted >= options.maxClicks()) {
            return LinkStatus.USED_UP;
        }
        if (options.expiresAt() != null && !now.isBefore(options.expiresAt())) {
            return LinkStatus.EXPIRED;
        }
        return options.startsAt() != null && now.isBefore(options.startsAt())
                ? LinkStatus.SCHEDULED
                : LinkStatus.ACTIVE;
    }

    /** The status with the bans of users and hosts taken in. */
    public LinkStatus status(Instant now, Directory directory) {
        boolean denied = directory.bannedUsers().contains(origin.userId())
                || options.destinations().anyMatch(directory::blocks);
        LinkStatus own = status(now);
        return denied && own != LinkStatus.DELETED ? LinkStatus.BANNED : own;
    }

    /** When the link was deleted or expires: the start of its retention period. */
    public @Nullable Instant endsAt() {
        return deletedAt != null ? deletedAt : options.expiresAt();
    }

    /** What redirect nodes are told. */
    public LinkEntry entry(LifecycleSettings lifecycle) {
        LinkEntry.Ending ended = switch (status(Instant.EPOCH)) {
            case DELETED -> LinkEntry.Ending.DELETED;
            case BANNED -> LinkEntry.Ending.BANNED;
            case DISABLED -> LinkEntry.Ending.DISABLED;
            case USED_UP -> LinkEntry.Ending.USED_UP;
            case ACTIVE, SCHEDULED, EXPIRED -> null;
        };
        boolean open = ended == null && !options.guarded();
        return new LinkEntry(
                version,
                open ? options.url() : null,
                ended,
                millis(options.startsAt()),
                millis(options.expiresAt()),
                millis(lifecycle.forgetAt(this)),
                options.fallbackUrl(),
                options.redirectStatus() == LinkOptions.DEFAULT_STATUS ? 0 : options.redirectStatus(),
                options.forwardQuery(),
                options.maxClicks() != null,
                options.passwordHash() != null,
                options.confirm(),
                open ? options.rules() : List.of(),
                open ? options.variants() : List.of(),
                workspaceId,
                origin.userId(),
                options.groupId(),
                options.tags());
    }

    /** This state as the next version. Writing it brings an archived link back whole. */
    public Link next(Instant now) {
        return new Link(
                key,
                workspaceId,
                version + 1,
                Tier.WHOLE,
                options,
                banned,
                deletedAt,
                granted,
                importedClicks,
                requestId,
                origin,
                createdAt,
                now);
    }

    private Link with(LinkOptions changed, boolean ban, @Nullable Instant deletion) {
        return new Link(
                key,
                workspaceId,
                version,
                tier,
                changed,
                ban,
                deletion,
                granted,
                importedClicks,
                requestId,
                origin,
                createdAt,
                updatedAt);
    }

    private static long millis(@Nullable Instant instant) {
        return instant == null ? 0 : instant.toEpochMilli();
    }
}
