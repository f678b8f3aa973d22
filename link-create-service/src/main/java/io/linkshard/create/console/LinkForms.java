package io.linkshard.create.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.common.entry.Rule;
import io.linkshard.common.entry.Variant;
import io.linkshard.create.link.LinkOptions;
import io.linkshard.create.link.view.LinkView;
import java.net.URLDecoder;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Between a link's form and the API's fields. */
final class LinkForms {
    private static final String NAME = "link";

    private LinkForms() {}

    static Form blank(ZoneId zone) {
        return new Form(NAME).with("zone", zone).with("redirectStatus", LinkOptions.DEFAULT_STATUS);
    }

    static Form of(LinkView link, ZoneId zone) {
        Form form = new Form(NAME)
                .with("zone", zone)
                .with("url", link.url())
                .with("title", link.title())
                .with("group", link.group())
                .with("tags", String.join(", ", link.tags()))
                .with("externalId", link.externalId())
                .with("startsAt", local(link.startsAt(), zone))
                .with("expiresAt", local(link.expiresAt(), zone))
                .with("fallbackUrl", link.fallbackUrl())
                .with("maxClicks", link.maxClicks())
                .with("redirectStatus", link.redirectStatus())
                .with("forwardQuery", link.forwardQuery() ? "true" : null)
                .with("confirm", link.confirm() ? "true" : null);
        for (int i = 0; i < link.rules().size(); i++) {
            Rule.When when = link.rules().get(i).when();
            String row = "rules[" + i + "]";
            form.with(row + ".url", link.rules().get(i).url())
                    .with(row + ".when.device", when.device())
                    .with(row + ".when.os", when.os())
                    .with(row + ".when.country", String.join(", ", when.country()))
                    .with(row + ".when.language", String.join(", ", when.language()))
                    .with(row + ".when.query", queryText(when.query()))
                    .with(row + ".when.from", local(when.from(), zone))
                    .with(row + ".when.until", local(when.until(), zone));
        }
        for (int i = 0; i < link.variants().size(); i++) {
            Variant variant = link.variants().get(i);
            form.with("variants[" + i + "].url", variant.url()).with("variants[" + i + "].weight", variant.weight());
        }
        return form;
    }

    static ObjectNode creation(Form form) {
        ObjectNode body = options(form);
        body.setAll(form.json("domain", "strategy"));
        return body.put("code", form.any("code") ? form.value("code").strip() : null)
                .put("password", password(form));
    }

    /**
     * Only what the user changed, so that what a form cannot show, such as the seconds of an expiry or a comma in a tag,
     * survives an edit of something else.
     */
    static ObjectNode patch(LinkView link, Form form) {
        ObjectNode before = options(of(link, zone(form)));
        ObjectNode patch = options(form);
        before.properties().stream()
                .filter(field -> field.getValue().equals(patch.get(field.getKey())))
                .forEach(field -> patch.remove(field.getKey()));
        if (password(form) != null || form.any("removePassword")) {
            patch.put("password", password(form));
        }
        return patch;
    }

    private static ObjectNode options(Form form) {
        ZoneId zone = zone(form);
        ObjectNode body = form.json("url", "title", "group", "externalId", "fallbackUrl")
                .put("startsAt", form.instant("startsAt", zone))
                .put("expiresAt", form.instant("expiresAt", zone))
                .put("forwardQuery", form.any("forwardQuery"))
                .put("confirm", form.any("confirm"));
        body.set("maxClicks", form.number("maxClicks"));
        body.set("redirectStatus", form.number("redirectStatus"));
        form.list("tags").forEach(body.putArray("tags")::add);

        form.renumber("rules");
        ArrayNode rules = body.putArray("rules");
        for (String row : form.rows("rules")) {
            ObjectNode when =
                    rules.addObject().put("url", form.text(row + ".url")).putObject("when");
            form.values(row + ".when.device").forEach(when.putArray("device")::add);
            form.values(row + ".when.os").forEach(when.putArray("os")::add);
            form.list(row + ".when.country").forEach(when.putArray("country")::add);
            form.list(row + ".when.language").forEach(when.putArray("language")::add);
            readQuery(form.value(row + ".when.query"), when.putObject("query"));
            when.put("from", form.instant(row + ".when.from", zone))
                    .put("until", form.instant(row + ".when.until", zone));
        }
        form.renumber("variants");
        ArrayNode variants = body.putArray("variants");
        for (String row : form.rows("variants")) {
            variants.addObject().put("url", form.text(row + ".url")).set("weight", form.number(row + ".weight"));
        }
        return body;
    }

    /** The zone in which the form showed its times, which is not always the browser's by now. */
    private static ZoneId zone(Form form) {
        return Ui.zoneOf(form.value("zone"), ZoneOffset.UTC);
    }

    private static @Nullable String password(Form form) {
        return form.value("password").isEmpty() ? null : form.value("password");
    }

    private static @Nullable LocalDateTime local(@Nullable Instant instant, ZoneId zone) {
        return instant == null ? null : LocalDateTime.ofInstant(instant, zone).truncatedTo(ChronoUnit.MINUTES);
    }

    private static String queryText(Map<String, String> query) {
        return query.entrySet().stream()
                .map(pair -> Paths.encode(pair.getKey()) + "=" + Paths.encode(pair.getValue()))
                .collect(Collectors.joining("&"));
    }

    /** A name alone asks for any value. */
    private static void readQuery(String text, ObjectNode query) {
        for (String pair : text.strip().replaceFirst("^\\?", "").split("&")) {
            String[] halves = pair.split("=", 2);
            if (!pair.isEmpty()) {
                query.put(decode(halves[0]), halves.length == 1 ? "*" : decode(halves[1]));
            }
        }
    }

    private static String decode(String text) {
        try {
            return URLDecoder.decode(text.strip(), UTF_8);
        } catch (IllegalArgumentException e) {
            return text.strip();
        }
    }
}
