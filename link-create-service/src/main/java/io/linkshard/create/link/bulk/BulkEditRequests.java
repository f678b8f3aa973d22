package io.linkshard.create.link.bulk;

import static java.util.Objects.requireNonNull;

import io.linkshard.create.link.Link;
import io.linkshard.create.link.LinkStatus;
import io.linkshard.create.link.Origin;
import io.linkshard.create.link.input.LinkPatch;
import io.linkshard.create.link.input.LinkRequests;
import io.linkshard.create.link.search.FilterInput;
import io.linkshard.create.link.search.LinkFilter;
import io.linkshard.create.link.search.LinkFilters;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.message.InvalidValueException;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Validates a request for a bulk edit, and makes its task. */
@Component
final class BulkEditRequests {
    private final LinkFilters filters;
    private final LinkRequests requests;

    BulkEditRequests(LinkFilters filters, LinkRequests requests) {
        this.filters = filters;
        this.requests = requests;
    }

    BulkEditTask read(long workspaceId, Origin by, Input<NewBulkEdit> input) {
        NewBulkEdit given = input.unchecked();
        LinkFilter filter =
                input.parse("filter", given.filter(), json -> within(input, "filter", () -> filter(workspaceId, json)));
        JsonNode patch = given.patch() == null || given.patch().isNull() ? null : given.patch();
        UnaryOperator<String> hasher = requests.passwordHasher(workspaceId);
        if (Objects.equals(given.delete(), true)) {
            if (patch != null) {
                input.reject("patch", Message.of("bulk.patch-with-delete"));
            }
        } else if (patch instanceof ObjectNode fields && !fields.isEmpty()) {
            var unused = within(input, "patch", () -> change(workspaceId, fields, hasher));
        } else {
            input.reject("patch", Message.of("bulk.patch-required"));
        }
        input.valid();

        ObjectNode stored = patch == null ? null : (ObjectNode) patch.deepCopy();
        String passwordHash = null;
        if (stored != null && stored.path("password").isString()) {
            passwordHash = hasher.apply(stored.path("password").stringValue());
            stored.put("password", "hashed");
        }
        return new BulkEditTask(requireNonNull(filter), stored, passwordHash, by, null);
    }

    /** What a bulk edit's patch does to a link. */
    UnaryOperator<Link> change(long workspaceId, ObjectNode patch, UnaryOperator<String> hasher) {
        Input<TagChanges> tags = Input.ofJson(patch.deepCopy().retain(TagChanges.NAMES), TagChanges.class);
        if (patch.has("tags") && !tags.json().isEmpty()) {
            tags.reject("tags", Message.of("bulk.tags-twice"));
        }
        UnaryOperator<Link> fields = requests.patch(
                workspaceId, Input.ofJson(patch.deepCopy().remove(TagChanges.NAMES), LinkPatch.class), hasher);
        UnaryOperator<Link> retag = TagChanges.parse(tags);
        return link -> retag.apply(fields.apply(link));
    }

    /** A filter that lost its value on the way must not come to mean every link. */
    private LinkFilter filter(long workspaceId, JsonNode json) {
        if (!(json instanceof ObjectNode object)) {
            throw new InvalidValueException(
                    json.isNull() ? Message.of("bulk.filter-required") : Message.of("input.not-an-object"));
        }
        List<String> empty = LinkFilters.NAMES.stream()
                .filter(name -> object.path(name).isNull()
                        || object.path(name).stringValue("?").isBlank())
                .toList();
        Input<FilterInput> input = Input.ofJsonOrText(object.deepCopy().remove(empty), FilterInput.class);
        empty.forEach(name -> input.reject(name, Message.of("bulk.value-required")));
        if (input.unchecked().status() == LinkStatus.DELETED) {
            input.reject("status", Message.of("bulk.filter-deleted"));
        }
        return filters.of(workspaceId, input);
    }

    /** Notes the errors of a part of the request under that part's name, and then returns null. */
    private static <T> @Nullable T within(Input<?> input, String part, Supplier<T> read) {
        try {
            return read.get();
        } catch (ApiException e) {
            if (e.type() != ErrorType.INVALID_INPUT) {
                throw e;
            }
            e.errors().forEach(error -> input.reject(part + "." + error.field(), error.message()));
            return null;
        }
    }
}
