package io.linkshard.create.link.search;

import static java.util.Objects.requireNonNullElse;

import io.linkshard.common.entry.Directory;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.LinkOptions;
import io.linkshard.create.link.LinkStatus;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which of a workspace's links are meant. A null field asks nothing. It holds ids in place of names, so that a job can
 * store it as JSON and still mean the same links after a group is renamed.
 *
 * @param words each must occur in the code, URL, title, external id or a tag, whatever its case
 * @param groupIds empty where the group that was named does not exist
 * @param extras null unless one of them is asked for. An older instance would overlook them.
 */
public record LinkFilter(
        long workspaceId,
        List<String> words,
        @Nullable String url,
        @Nullable Set<Long> groupIds,
        @Nullable String tag,
        @Nullable LinkStatus status,
        @Nullable Long importId,
        @Nullable Boolean clicked,
        @Nullable Integer domainId,
        @Nullable String externalId,
        @Nullable Extras extras) {
    /**
     * @param createdTo not included
     * @param utm the values that the destination's query must have
     * @param without what the link must have no value for
     */
    public record Extras(
            long minClicks,
            @Nullable Instant createdFrom,
            @Nullable Instant createdTo,
            Map<Breakdown, String> utm,
            @Nullable Breakdown without,
            @Nullable Boolean converted) {
        static final Extras NONE = new Extras(0, null, null, Map.of(), null, null);
    }

    public static LinkFilter all(long workspaceId) {
        return new LinkFilter(workspaceId, List.of(), null, null, null, null, null, null, null, null, null);
    }

    public static LinkFilter none(long workspaceId) {
        return new LinkFilter(workspaceId, List.of(), null, Set.of(), null, null, null, null, null, null, null);
    }

    public static LinkFilter byExternalId(long workspaceId, String externalId) {
        return new LinkFilter(workspaceId, List.of(), null, null, null, null, null, null, null, externalId, null);
    }

    public static LinkFilter byUrl(long workspaceId, String url) {
        return new LinkFilter(workspaceId, List.of(), url, null, null, null, null, null, null, null, null);
    }

    /** The deleted links that match otherwise. */
    public LinkFilter inTrash() {
        return new LinkFilter(
                workspaceId,
                words,
                url,
                groupIds,
                tag,
                LinkStatus.DELETED,
                importId,
                clicked,
                domainId,
                externalId,
                extras);
    }

    Extras extrasOrNone() {
        return requireNonNullElse(extras, Extras.NONE);
    }

    long minClicks() {
        return Math.max(extrasOrNone().minClicks(), Objects.equals(clicked, true) ? 1 : 0);
    }

    boolean unclickedOnly() {
        return Objects.equals(clicked, false);
    }

    boolean findsNothing() {
        return (groupIds != null && groupIds.isEmpty()) || (unclickedOnly() && minClicks() > 0);
    }

    boolean acceptsClicks(long clicks) {
        return clicks >= minClicks() && (clicks == 0 || !unclickedOnly());
    }

    /** The test of everything that an edit can change. {@link LinkConditions} has the rest. */
    boolean accepts(Link link, Instant now, Directory directory) {
        LinkOptions options = link.options();
        Breakdown without = extrasOrNone().without();
        return (url == null || url.equals(options.url()))
                && (groupIds == null || groupIds.contains(options.groupId()))
                && (tag == null || options.tags().contains(tag))
                && (externalId == null || externalId.equals(options.externalId()))
                && (status == null ? link.deletedAt() == null : status == link.status(now, directory))
                && extrasOrNone().utm().entrySet().stream()
                        .allMatch(utm -> utm.getKey().valuesOf(link).contains(utm.getValue()))
                && (without == null || without.valuesOf(link).isEmpty())
                && (words.isEmpty() || words.stream().map(LinkFilter::fold).allMatch(textOf(link)::contains));
    }

    private static String textOf(Link link) {
        LinkOptions options = link.options();
        return fold(String.join(
                " ",
                link.key().code().value(),
                options.url(),
                ReadableUrl.of(options.url()),
                requireNonNullElse(options.title(), ""),
                requireNonNullElse(options.externalId(), ""),
                String.join(" ", options.tags())));
    }

    /** Letter by letter, as MySQL's LOWER does it. */
    private static String fold(String text) {
        StringBuilder folded = new StringBuilder(text.length());
        text.codePoints().map(Character::toLowerCase).forEach(folded::appendCodePoint);
        return folded.toString();
    }
}
