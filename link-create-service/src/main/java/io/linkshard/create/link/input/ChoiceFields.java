package io.linkshard.create.link.input;

import static java.util.Objects.requireNonNullElse;

import io.linkshard.common.entry.Rule;
import io.linkshard.common.entry.Variant;
import io.linkshard.create.platform.message.InvalidValueException;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.Fields;
import io.linkshard.create.shortdomain.Destinations;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Reads {@code rules} and {@code variants}, by which a link chooses among destinations. */
final class ChoiceFields {
    private static final int MAX_RULES = 20;
    private static final int MAX_VARIANTS = 10;
    private static final int MAX_VALUES = 250;
    private static final int MAX_PARAMETERS = 10;
    private static final int MAX_PARAMETER = 255;
    private static final Rule.When ALWAYS =
            new Rule.When(List.of(), List.of(), List.of(), List.of(), Map.of(), null, null);

    private ChoiceFields() {}

    static List<Rule> rules(Fields in, Destinations destinations) {
        return in.objects("rules", MAX_RULES, rule -> {
            String url = rule.require("url").text("url", destinations::accept);
            Fields conditions = rule.require("when").object("when");
            if (conditions == null) {
                return null;
            }
            Rule.When when = when(conditions);
            if (when.equals(ALWAYS)) {
                return rule.reject("when", Message.of("link.rule-without-condition"));
            }
            return url == null ? null : new Rule(when, url);
        });
    }

    static List<Variant> variants(Fields in, Destinations destinations) {
        return in.objects("variants", MAX_VARIANTS, variant -> {
            String url = variant.require("url").text("url", destinations::accept);
            Integer weight = variant.integer("weight", 1, 1_000_000);
            return url == null ? null : new Variant(url, requireNonNullElse(weight, 1));
        });
    }

    private static Rule.When when(Fields in) {
        Rule.When when = new Rule.When(
                in.texts("device", MAX_VALUES, text -> oneOf(Rule.When.DEVICES, text)),
                in.texts("os", MAX_VALUES, text -> oneOf(Rule.When.SYSTEMS, text)),
                in.texts(
                        "country",
                        MAX_VALUES,
                        text -> like("[A-Za-z]{2}", text, Message.of("link.not-a-country"))
                                .toUpperCase(Locale.ROOT)),
                in.texts(
                        "language",
                        MAX_VALUES,
                        text -> like("[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8}){0,3}", text, Message.of("link.not-a-language"))
                                .toLowerCase(Locale.ROOT)),
                query(in),
                in.instant("from"),
                in.instant("until"));
        if (when.from() != null && when.until() != null && !when.until().isAfter(when.from())) {
            in.reject("until", Message.of("link.rule-ends-before-start"));
        }
        return when;
    }

    private static Map<String, String> query(Fields in) {
        Map<String, String> parameters = new HashMap<>();
        Fields query = in.object("query");
        if (query == null) {
            return parameters;
        }
        if (query.names().size() > MAX_PARAMETERS) {
            in.reject("query", Message.of("link.too-many-parameters", MAX_PARAMETERS));
        }
        for (String name : query.names()) {
            String value = query.require(name).text(name, MAX_PARAMETER);
            if (name.isEmpty() || !name.equals(Fields.abbreviate(name, MAX_PARAMETER))) {
                query.reject(name, Message.of("link.parameter-name", MAX_PARAMETER));
            } else if (value != null) {
                parameters.put(name, value);
            }
        }
        return parameters;
    }

    private static String oneOf(List<String> allowed, String text) {
        String value = text.toLowerCase(Locale.ROOT);
        if (!allowed.contains(value)) {
            throw new InvalidValueException(Message.of("input.one-of", String.join(", ", allowed)));
        }
        return value;
    }

    private static String like(String pattern, String text, Message otherwise) {
        if (!text.matches(pattern)) {
            throw new InvalidValueException(otherwise);
        }
        return text;
    }
}
