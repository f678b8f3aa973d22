package io.linkshard.create.link.input;

import static java.util.Objects.requireNonNullElse;

import io.linkshard.common.entry.Rule;
import io.linkshard.create.link.LinkOptions;
import io.linkshard.create.link.input.RuleInput.RuleConditions;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.input.Text;
import io.linkshard.create.platform.message.InvalidValueException;
import io.linkshard.create.platform.message.Message;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Brings a rule's values into the form that redirect nodes compare. */
final class RuleParser {
    private static final Pattern COUNTRY = Pattern.compile("[A-Za-z]{2}");
    private static final Pattern LANGUAGE = Pattern.compile("[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8}){0,3}");

    private final UnaryOperator<String> destinations;

    RuleParser(UnaryOperator<String> destinations) {
        this.destinations = destinations;
    }

    /** @param path of the rule in the request */
    @Nullable
    Rule parse(Input<?> input, String path, RuleInput given) {
        String url = input.parse(path + ".url", given.url(), destinations);
        Rule.When when =
                input.parse(path + ".when", given.when(), conditions -> when(input, path + ".when", conditions));
        if (when == null) {
            return null;
        }
        LinkOptions.checkConditions(path + ".when", when, input::reject);
        return url == null ? null : new Rule(when, url);
    }

    private static Rule.When when(Input<?> input, String path, RuleConditions given) {
        return new Rule.When(
                input.parseEach(path + ".device", given.device(), (item, text) -> oneOf(Rule.When.DEVICES, text)),
                input.parseEach(path + ".os", given.os(), (item, text) -> oneOf(Rule.When.SYSTEMS, text)),
                input.parseEach(path + ".country", given.country(), (item, text) -> country(text)),
                input.parseEach(path + ".language", given.language(), (item, text) -> language(text)),
                query(input, path + ".query", requireNonNullElse(given.query(), Map.of())),
                given.from(),
                given.until());
    }

    private static Map<String, String> query(Input<?> input, String path, Map<String, String> given) {
        int maxLength = RuleConditions.MAX_PARAMETER_LENGTH;
        Map<String, String> parameters = new HashMap<>();
        given.forEach((name, value) -> {
            if (name.isEmpty() || !name.equals(Text.abbreviate(name, maxLength))) {
                input.reject(path + "." + Text.abbreviate(name, 100), Message.of("link.parameter-name", maxLength));
            } else if (value != null) {
                parameters.put(name, value);
            }
        });
        return parameters;
    }

    private static String oneOf(List<String> allowed, String text) {
        String value = text.toLowerCase(Locale.ROOT);
        if (!allowed.contains(value)) {
            throw new InvalidValueException(Message.of("input.one-of", String.join(", ", allowed)));
        }
        return value;
    }

    private static String country(String text) {
        if (!COUNTRY.matcher(text).matches()) {
            throw new InvalidValueException(Message.of("link.not-a-country"));
        }
        return text.toUpperCase(Locale.ROOT);
    }

    private static String language(String text) {
        if (!LANGUAGE.matcher(text).matches()) {
            throw new InvalidValueException(Message.of("link.not-a-language"));
        }
        return text.toLowerCase(Locale.ROOT);
    }
}
