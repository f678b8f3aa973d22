package io.linkshard.common.entry;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.linkshard.common.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a redirect node needs to answer for one link. Times are in milliseconds since 1970, and 0 means none. An
 * entry carries its own dates, so a stale copy still ends when the link does.
 *
 * @param version rises with every edit of the link
 * @param url null for a link that is {@link #guarded()} or has {@code ended}; rules and variants are then empty too
 * @param ended null while only the dates can end the link
 * @param forgetAt when an ended link passes the retention period and answers 404
 * @param status the redirect status, or 0 for 302
 * @param userId who made the link, for bans
 */
@JsonInclude(JsonInclude.Include.NON_DEFAULT)
public record LinkEntry(
        long version,
        @Nullable String url,
        @Nullable Ending ended,
        long startsAt,
        long expiresAt,
        long forgetAt,
        @Nullable String fallbackUrl,
        int status,
        boolean forwardQuery,
        boolean limited,
        boolean password,
        boolean confirm,
        List<Rule> rules,
        List<Variant> variants,
        long workspaceId,
        long userId,
        long groupId,
        List<String> tags,
        boolean forwardPath,
        @Nullable Preview preview,
        @Nullable String clickIdParameter) {

    public LinkEntry {
        rules = Json.orEmpty(rules);
        variants = Json.orEmpty(variants);
        tags = Json.orEmpty(tags);
    }

    /** With only the fields of release 0.1.0. */
    public LinkEntry(
            long version,
            @Nullable String url,
            @Nullable Ending ended,
            long startsAt,
            long expiresAt,
            long forgetAt,
            @Nullable String fallbackUrl,
            int status,
            boolean forwardQuery,
            boolean limited,
            boolean password,
            boolean confirm,
            List<Rule> rules,
            List<Variant> variants,
            long workspaceId,
            long userId,
            long groupId,
            List<String> tags) {
        this(
                version,
                url,
                ended,
                startsAt,
                expiresAt,
                forgetAt,
                fallbackUrl,
                status,
                forwardQuery,
                limited,
                password,
                confirm,
                rules,
                variants,
                workspaceId,
                userId,
                groupId,
                tags,
                false,
                null,
                null);
    }

    /**
     * The lowest {@link io.linkshard.common.internal.InternalApi#LEVEL level} of a node that sends this link's visitors
     * to the right address. An older node is not given the entry, and answers 503. A node that ignores {@code preview}
     * or {@code forwardPath} misleads nobody, so those need no level.
     */
    public int level() {
        return clickIdParameter == null ? 0 : 1;
    }

    /** Why a link answers 410. The first two lead to its fallback URL, if it has one. */
    public enum Ending {
        EXPIRED,
        USED_UP,
        DISABLED,
        BANNED,
        DELETED
    }

    /** Whether the destination is kept out of every cache, and is had only by a grant from the create service. */
    public boolean guarded() {
        return limited || password;
    }

    /** This entry with the destinations that a grant reveals, for that one visit. */
    public LinkEntry opened(String url, List<Rule> rules, List<Variant> variants) {
        return new LinkEntry(
                version,
                url,
                null,
                startsAt,
                expiresAt,
                forgetAt,
                fallbackUrl,
                status,
                forwardQuery,
                limited,
                password,
                confirm,
                rules,
                variants,
                workspaceId,
                userId,
                groupId,
                tags,
                forwardPath,
                preview,
                clickIdParameter);
    }

    /** Why the link has ended at this time, or null if it has not. */
    public @Nullable Ending endingAt(long now) {
        return ended == null && expiresAt != 0 && now >= expiresAt ? Ending.EXPIRED : ended;
    }

    /** Whether visitors are told that there is no such link: it has not started, or ended long ago. */
    public boolean hiddenAt(long now) {
        return now < startsAt || (forgetAt != 0 && now >= forgetAt);
    }
}
