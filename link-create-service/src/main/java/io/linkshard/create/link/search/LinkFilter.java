package io.linkshard.create.link.search;

import static java.util.Objects.requireNonNullElse;

import io.linkshard.common.entry.Directory;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.LinkOptions;
import io.linkshard.create.link.LinkStatus;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which of a workspace's links are meant. A null field asks nothing. It holds ids in place of names, so that a job can
 * store it as JSON and still mean the same links after a group is renamed.
 *
 * @param words each must occur in the code, URL, title, external id or a tag, whatever its case
 * @param groupIds empty where the group that was named does not exist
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
        @Nullable String externalId) {

    /** Finds nothing. */
    public static LinkFilter none(long workspaceId) {
        return new LinkFilter(workspaceId, List.of(), null, Set.of(), null, null, null, null, null, null);
    }

    /** The test of everything that needs the whole link. {@link LinkQuery} has the rest. */
    boolean accepts(Link link, Instant now, Directory directory) {
        LinkOptions options = link.options();
        return (url == null || url.equals(options.url()))
                && (groupIds == null || groupIds.contains(options.groupId()))
                && (tag == null || options.tags().contains(tag))
                && (externalId == null || externalId.equals(options.externalId()))
                && (status == null ? link.deletedAt() == null : status == link.status(now, directory))
                && (words.isEmpty() || words.stream().map(LinkFilter::fold).allMatch(textOf(link)::contains));
    }

    private static String textOf(Link link) {
        LinkOptions options = link.options();
        return fold(String.join(
                " ",
                link.key().code().value(),
                options.url(),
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
