package io.linkshard.create.console.page.link;

import io.linkshard.common.Json;
import io.linkshard.common.entry.Rule;
import io.linkshard.create.account.user.Users;
import io.linkshard.create.console.form.LinkForm;
import io.linkshard.create.console.page.Ui;
import io.linkshard.create.link.Origin;
import io.linkshard.create.link.RevisionView;
import io.linkshard.create.link.view.LinkView;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A link's options and edits, put into words. */
record LinkDescriber(Ui ui, Users users) {

    private static final Set<String> SHOWN_ELSEWHERE = Set.of("url", "title", "group", "tags", "redirectStatus");

    record Fact(String label, String value) {}

    record Line(String label, String before, String after) {}

    record Edit(Instant time, String by, List<Line> lines) {}

    static Fact fact(Ui ui, String field, JsonNode value) {
        return new Fact(label(ui, field), describe(ui, field, value));
    }

    /** The options that are set. */
    List<Fact> facts(LinkView link) {
        List<Fact> facts = new ArrayList<>();
        if (link.importedClicks() > 0) {
            facts.add(new Fact(ui.text("link.imported-clicks"), ui.number(link.importedClicks())));
        }
        if (link.lastClickAt() != null) {
            facts.add(new Fact(ui.text("link.last-click"), ui.time(link.lastClickAt())));
        }
        JsonNode fields = Json.MAPPER.valueToTree(link);
        for (LinkForm.Field field : LinkForm.fields()) {
            String name = field.name();
            if (!SHOWN_ELSEWHERE.contains(name)
                    && fields.hasNonNull(name)
                    && (!fields.get(name).isBoolean() || fields.get(name).asBoolean())) {
                facts.add(new Fact(label(ui, name), describe(ui, name, fields.get(name))));
            }
        }
        if (link.hasPassword()) {
            facts.add(new Fact(label(ui, "password"), ui.text("value.true")));
        }
        facts.add(new Fact(label(ui, "redirectStatus"), ui.text("redirect." + link.redirectStatus())));
        for (int i = 0; i < link.rules().size(); i++) {
            facts.add(new Fact(
                    ui.text("rule.numbered", i + 1), rule(ui, link.rules().get(i))));
        }
        if (!link.variants().isEmpty()) {
            facts.add(new Fact(label(ui, "variants"), describe(ui, "variants", fields.get("variants"))));
        }
        return facts;
    }

    Edit edit(RevisionView change) {
        List<Line> lines = new ArrayList<>();
        change.fields().forEach((name, difference) -> {
            String before = describe(ui, name, difference.from());
            String after = describe(ui, name, difference.to());
            // A password shows only as being there or not.
            boolean replaced = name.equals("password") && before.equals(after);
            lines.add(new Line(label(ui, name), replaced ? "" : before, replaced ? ui.text("value.changed") : after));
        });
        return new Edit(change.changedAt(), who(change.by()), lines);
    }

    String who(Origin origin) {
        return users.nameOf(origin.userId()).map(name -> name + " · ").orElse("")
                + ui.textOr("channel." + origin.channel(), origin.channel());
    }

    private static String label(Ui ui, String field) {
        return ui.textOr("field." + field, field);
    }

    private static String describe(Ui ui, String field, @Nullable JsonNode value) {
        if (value == null || value.isNull() || (value.isArray() && value.isEmpty())) {
            return ui.text("value.none");
        }
        if (value.isArray()) {
            return value.valueStream()
                    .map(item -> describe(ui, field, item))
                    .collect(Collectors.joining(value.get(0).isString() ? ", " : "; "));
        }
        if (LinkForm.fields().contains(new LinkForm.Field(field, "datetime-local"))) {
            return ui.time(Json.MAPPER.treeToValue(value, Instant.class));
        }
        return switch (field) {
            case "rules" -> rule(ui, Json.MAPPER.treeToValue(value, Rule.class));
            case "variants" ->
                value.path("url").asString() + " ×" + value.path("weight").asInt();
            case "preview" -> value.valueStream().map(JsonNode::asString).collect(Collectors.joining(" · "));
            case "maxClicks" -> ui.number(value.asLong());
            default ->
                value.isBoolean()
                        ? ui.text("value." + value.asBoolean())
                        : value.isString() ? value.asString() : value.toString();
        };
    }

    private static String rule(Ui ui, Rule rule) {
        Rule.When when = rule.when();
        List<String> conditions = new ArrayList<>();
        for (List<String> named : List.of(when.device(), when.os())) {
            conditions.add(named.stream()
                    .map(value -> ui.textOr("value." + value, value))
                    .collect(Collectors.joining("/")));
        }
        conditions.add(String.join("/", when.country()));
        conditions.add(String.join("/", when.language()));
        when.query().forEach((name, value) -> conditions.add(name + "=" + value));
        if (when.from() != null) {
            conditions.add(ui.text("rule.from") + " " + ui.time(when.from()));
        }
        if (when.until() != null) {
            conditions.add(ui.text("rule.until") + " " + ui.time(when.until()));
        }
        conditions.removeIf(String::isEmpty);
        return String.join(", ", conditions) + ": " + rule.url();
    }
}
