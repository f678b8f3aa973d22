package io.linkshard.create.webhook.relay;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.linkshard.common.Json;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.LinkOptions;
import io.linkshard.create.link.Revision;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * The little of a link that events tell.
 *
 * @param forgotten erased, or past its retention
 */
record LinkFacts(
        long version,
        String url,
        @Nullable String title,
        @Nullable String externalId,
        long groupId,
        List<String> tags,
        boolean deleted,
        boolean forgotten) {

    /** For a click on a link that a restore from a backup has lost. Reports count it all the same. */
    static final LinkFacts UNKNOWN = new LinkFacts(0, "", null, null, 0, List.of(), false, false);

    private static final Set<String> FIELDS = Set.of("url", "title", "externalId", "groupId", "tags", "deleted");

    /** The edit with the names of all its fields, and the values of only those that {@link #before} needs. */
    static Revision trim(Revision edit) {
        Map<String, Revision.Difference> fields = new TreeMap<>(edit.fields());
        fields.replaceAll((name, values) -> FIELDS.contains(name) ? values : new Revision.Difference(null, null));
        return new Revision(edit.by(), fields, null);
    }

    static LinkFacts of(Link link) {
        LinkOptions options = link.options();
        return new LinkFacts(
                link.version(),
                options.url(),
                options.title(),
                options.externalId(),
                options.groupId(),
                options.tags(),
                link.deletedAt() != null,
                link.tier() == Link.Tier.FORGOTTEN);
    }

    /** As they were before the edit that made this version. */
    LinkFacts before(Revision edit) {
        return new LinkFacts(
                version - 1,
                was(edit, "url", url, value -> value.asString("")),
                edit.fields().containsKey("title") ? from(edit, "title").stringValue(null) : title,
                edit.fields().containsKey("externalId")
                        ? from(edit, "externalId").stringValue(null)
                        : externalId,
                was(edit, "groupId", groupId, value -> value.asLong(0)),
                was(
                        edit,
                        "tags",
                        tags,
                        value -> value.valueStream().map(JsonNode::asString).toList()),
                was(edit, "deleted", deleted, value -> value.asBoolean(false)),
                forgotten);
    }

    LinkFacts in(long otherGroupId, List<String> otherTags) {
        return new LinkFacts(version, url, title, externalId, otherGroupId, otherTags, deleted, forgotten);
    }

    private static <T> T was(Revision edit, String field, T now, Function<JsonNode, T> reader) {
        return edit.fields().containsKey(field) ? reader.apply(from(edit, field)) : now;
    }

    private static JsonNode from(Revision edit, String field) {
        return requireNonNullElse(requireNonNull(edit.fields().get(field)).from(), Json.MAPPER.missingNode());
    }
}
