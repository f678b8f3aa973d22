package io.linkshard.create.yourls;

import static java.util.Objects.requireNonNullElse;

import io.linkshard.create.platform.input.Text;
import io.linkshard.create.platform.message.InvalidValueException;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A request's parameters as PHP reads them: the last value counts, and unknown ones are ignored. */
record YourlsParameters(Map<String, List<String>> fields) {
    /** Null if it is missing or blank. */
    @Nullable
    String get(String name) {
        List<String> values = fields.getOrDefault(name, List.of(""));
        String value = values.get(values.size() - 1);
        return value.isBlank() ? null : value;
    }

    String require(String name) {
        String value = get(name);
        if (value == null) {
            throw ApiException.invalid(name, Message.of("input.required"));
        }
        return value;
    }

    int count(String name) {
        String value = requireNonNullElse(get(name), "0");
        if (!value.matches("\\d{1,9}")) {
            throw ApiException.invalid(name, Message.of("spreadsheet.not-a-number", Text.abbreviate(value, 20)));
        }
        return Integer.parseInt(value);
    }

    YourlsAnswer.Format format() {
        try {
            return Text.parseChoice(requireNonNullElse(get("format"), "xml"), YourlsAnswer.Format.class);
        } catch (InvalidValueException e) {
            throw ApiException.invalid("format", InvalidValueException.reasonOf(e));
        }
    }
}
