package io.linkshard.create.link;

import io.linkshard.common.Json;
import io.linkshard.common.code.LinkKey;
import io.linkshard.common.entry.Directory;
import io.linkshard.common.entry.LinkEntry;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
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

    /** @throws ApiException if the options break one of {@link LinkOptions#checked the rules} */
    public Link edited(LinkOptions changed) {
        if (changed.url().isEmpty()) {
            throw ApiException.invalid("url", Message.of("edit.url-of-damaged-link"));
        }
        return with(changed.checked(), banned, deletedAt);
    }

    /** With options that an erasure has emptied. Unlike an edit, this cannot be refused. */
    public Link anonymized(LinkOptions emptied) {
        return with(emptied, banned, deletedAt);
    }

    public Link withBan(boolean ban) {
        return with(options, ban, deletedAt);
    }

    public Link deleted(Instant now) {
        return with(options, banned, now);
    }

    public Link restored() {
        return with(options, banned, null);
    }

    /** Whether the link is archived and its history is missing, so that nobody knows its destination. */
    public boolean damaged() {
        return tier != Tier.FORGOTTEN && options.url().isEmpty();
    }

    /** About how much memory the link takes. */
    public long approximateBytes() {
        // Rules are many short strings, which take several times their length.
        long rules = options.rules().isEmpty() ? 0 : 8L * Json.write(options.rules()).length;
        return rules
                + Stream.concat(
                                options.destinations(),
                                Stream.of(options.fallbackUrl(), options.preview())
                                        .filter(Objects::nonNull)
                                        .map(Object::toString))
                        .mapToLong(url -> url.length() + 500L)
                        .sum();
    }

    public LinkStatus status(Instant now) {
        if (deletedAt != null || tier == Tier.FORGOTTEN) {
            return LinkStatus.DELETED;
        }
        if (banned) {
            return LinkStatus.BANNED;
        }
        if (damaged()) {
            return LinkStatus.DAMAGED;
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

    /**
     * When retention starts: at the link's deletion or expiry, but never before its last edit. Otherwise an expiry with a
     * mistyped year would erase the link at once.
     */
    public @Nullable Instant retentionStart() {
        Instant end = deletedAt != null ? deletedAt : options.expiresAt();
        return end == null || end.isAfter(updatedAt) ? end : updatedAt;
    }

    /** What redirect nodes are told. A damaged link passes for a limited one, so that nodes ask, and get a 503. */
    public LinkEntry entry(LifecycleSettings lifecycle) {
        LinkEntry.Ending ended = switch (status(Instant.EPOCH)) {
            case DELETED -> LinkEntry.Ending.DELETED;
            case BANNED -> LinkEntry.Ending.BANNED;
            case DISABLED -> LinkEntry.Ending.DISABLED;
            case USED_UP -> LinkEntry.Ending.USED_UP;
            case ACTIVE, SCHEDULED, EXPIRED, DAMAGED -> null;
        };
        boolean open = ended == null && !options.guarded() && !damaged();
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
                options.maxClicks() != null || damaged(),
                options.passwordHash() != null,
                options.confirm(),
                open ? options.rules() : List.of(),
                open ? options.variants() : List.of(),
                workspaceId,
                origin.userId(),
                options.groupId(),
                options.tags(),
                options.forwardPath(),
                options.preview(),
                options.clickIdParameter());
    }

    /** This state as the next version. Writing it brings an archived link back whole. */
    public Link next(Instant now) {
        return new Link(
                key,
                workspaceId,
                version + 1,
                damaged() ? Tier.ARCHIVED : Tier.WHOLE,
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
