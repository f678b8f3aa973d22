package io.linkshard.create.link.bulk;

import io.linkshard.create.link.Link;
import io.linkshard.create.link.LinkOptions;
import io.linkshard.create.link.group.Labels;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import jakarta.validation.constraints.Size;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The fields that a bulk edit's patch has besides those of a link. They leave a link's other tags as they are. */
public record TagChanges(
        @Size(max = LinkOptions.MAX_TAGS) @Nullable List<String> addTags,
        @Size(max = LinkOptions.MAX_TAGS) @Nullable List<String> removeTags) {
    static final List<String> NAMES = List.of("addTags", "removeTags");

    /** Checks the request once. The result is good for any number of links. */
    public static UnaryOperator<Link> parse(Input<TagChanges> input) {
        List<String> added = input.parseEach(
                "addTags", input.unchecked().addTags(), (path, tag) -> Labels.of(tag, LinkOptions.MAX_TAG));
        List<String> removed = input.parseEach(
                "removeTags", input.unchecked().removeTags(), (path, tag) -> Labels.of(tag, LinkOptions.MAX_TAG));
        added.stream()
                .filter(removed::contains)
                .findAny()
                .ifPresent(tag -> input.reject("removeTags", Message.of("bulk.added-and-removed", tag)));
        input.valid();
        return link -> {
            Set<String> tags = new TreeSet<>(link.options().tags());
            removed.forEach(tags::remove);
            if (tags.addAll(added) && tags.size() > LinkOptions.MAX_TAGS) {
                throw ApiException.invalid("addTags", Message.of("bulk.too-many-tags", LinkOptions.MAX_TAGS));
            }
            return link.edited(link.options().with(draft -> draft.tags = List.copyOf(tags)));
        };
    }
}
