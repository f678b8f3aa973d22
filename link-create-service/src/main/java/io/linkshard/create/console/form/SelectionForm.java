package io.linkshard.create.console.form;

import io.linkshard.common.Json;
import io.linkshard.create.console.ConsolePaths;
import io.linkshard.create.link.bulk.TagChanges;
import io.linkshard.create.link.input.LinkPatch;
import io.linkshard.create.link.search.LinkFilters;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.web.Page;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What is to be done to the ticked links of a list, or to all that match its filter. */
public record SelectionForm(Form form, ZoneId zone) {
    private static final String FILTER = "filter.";

    /** {@code edit}, {@code enable}, {@code disable} or {@code delete}. */
    public String action() {
        return Set.of("enable", "disable", "delete").contains(form.value("action")) ? form.value("action") : "edit";
    }

    public boolean deletes() {
        return action().equals("delete");
    }

    public boolean allMatching() {
        return form.any("all");
    }

    /** The page that the form came from. */
    public String back() {
        return ConsolePaths.own(form.value("back"), ConsolePaths.LINKS);
    }

    /** Each as its domain and its code. */
    public List<Map.Entry<String, String>> ticked() {
        if (form.values("link").size() > Page.MAX_LIMIT) {
            throw new ApiException(ErrorType.TOO_LARGE, Message.of("console.too-many-selected", Page.MAX_LIMIT));
        }
        return form.values("link").stream()
                .map(name -> name.split("/", 2))
                .filter(halves -> halves.length == 2)
                .map(halves -> Map.entry(halves[0], halves[1]))
                .toList();
    }

    public Map<String, String> filter() {
        Map<String, String> filter = new LinkedHashMap<>();
        LinkFilters.NAMES.stream()
                .filter(name -> form.any(FILTER + name))
                .forEach(name -> filter.put(name, form.value(FILTER + name)));
        return filter;
    }

    /** A page of an older release calls the tags to add {@code tags}. */
    public Input<TagChanges> tagChanges() {
        ObjectNode changes = Json.MAPPER.createObjectNode();
        if (action().equals("edit")) {
            Stream.concat(form.list("addTags").stream(), form.list("tags").stream())
                    .forEach(changes.putArray("addTags")::add);
            form.list("removeTags").forEach(changes.putArray("removeTags")::add);
        }
        return Input.ofJson(changes.removeIf(JsonNode::isEmpty), TagChanges.class);
    }

    /** The patch and the changes of tags, as one object. */
    public ObjectNode allChanges() {
        return patch().json().setAll(tagChanges().json());
    }

    /** It is empty for a delete. */
    public Input<LinkPatch> patch() {
        ObjectNode patch = Json.MAPPER.createObjectNode();
        if (action().equals("edit")) {
            patch.setAll(form.json("url", "group"));
            patch.put("expiresAt", form.instant("expiresAt", zone)).removeNulls();
            if (patch.isEmpty() && tagChanges().json().isEmpty()) {
                throw new ApiException(ErrorType.INVALID_INPUT, Message.of("console.nothing-to-change"));
            }
        } else if (!deletes()) {
            patch.put("enabled", action().equals("enable"));
        }
        return Input.ofJson(patch, LinkPatch.class);
    }

    /** The request for a bulk edit of all that match. */
    public ObjectNode bulkEdit() {
        ObjectNode body = Json.MAPPER.createObjectNode();
        filter().forEach(body.putObject("filter")::put);
        return deletes() ? body.put("delete", true) : body.set("patch", allChanges());
    }

    /** The inputs that a confirmation carries along. */
    public Map<String, String> inputs() {
        Map<String, String> inputs = new LinkedHashMap<>();
        Stream.of("action", "url", "group", "expiresAt", "tags", "addTags", "removeTags", "back")
                .filter(form::any)
                .forEach(name -> inputs.put(name, form.value(name)));
        filter().forEach((name, value) -> inputs.put(FILTER + name, value));
        return inputs;
    }
}
