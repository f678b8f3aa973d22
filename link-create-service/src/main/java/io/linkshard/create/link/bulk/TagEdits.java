package io.linkshard.create.link.bulk;

import static java.util.Objects.requireNonNull;

import io.linkshard.common.Json;
import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.LinkOptions;
import io.linkshard.create.link.group.Labels;
import io.linkshard.create.link.search.LinkFilter;
import io.linkshard.create.link.search.LinkFilters;
import io.linkshard.create.link.search.LinkSearch;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.web.Page;
import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.validation.constraints.NotNull;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Renames and deletes tags. Each is a bulk edit of the tag's links, and can be undone like one. */
@Component
public final class TagEdits {
    private final BulkEdits edits;
    private final LinkFilters filters;
    private final LinkSearch search;

    public record TagName(
            @Schema(example = "summer") @NotNull String name) {}

    TagEdits(BulkEdits edits, LinkFilters filters, LinkSearch search) {
        this.edits = edits;
        this.filters = filters;
        this.search = search;
    }

    public BulkEditView rename(Caller caller, String tag, Input<TagName> input) {
        String old = existing(caller, tag);
        String name = input.parse("name", input.unchecked().name(), typed -> Labels.of(typed, LinkOptions.MAX_TAG));
        if (old.equals(name)) {
            input.reject("name", Message.of("bulk.same-tag-name"));
        }
        input.valid();
        return start(caller, old, new TagChanges(List.of(requireNonNull(name)), List.of(old)));
    }

    public BulkEditView delete(Caller caller, String tag) {
        String old = existing(caller, tag);
        return start(caller, old, new TagChanges(null, List.of(old)));
    }

    /** The tag as it is stored. While the index is being filled, a search that has not ended counts as a find. */
    private String existing(Caller caller, String tag) {
        LinkFilter filter = filters.of(caller.require(Role.EDITOR).workspaceId(), Map.of("tag", tag));
        Page<Link> page = search.page(filter, null, 1);
        if (filter.tag() == null || (page.items().isEmpty() && page.nextCursor() == null)) {
            throw ApiException.notFound(Message.of("bulk.no-such-tag"));
        }
        return filter.tag();
    }

    private BulkEditView start(Caller caller, String tag, TagChanges changes) {
        return edits.start(
                caller,
                Input.of(new NewBulkEdit(
                        Json.MAPPER.valueToTree(Map.of("tag", tag)), Json.MAPPER.valueToTree(changes), null)));
    }
}
