package io.linkshard.create.console.form;

import io.linkshard.common.Json;
import io.linkshard.create.console.ConsolePaths;
import io.linkshard.create.console.i18n.Localizer;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import java.io.Serializable;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What a form holds and what is wrong with it. Inputs are named as the API's fields are, so that each error finds its
 * input. Nothing is checked here: a value that cannot be converted is passed on as it was typed.
 *
 * <p>A refused form is kept in the session, where instances of other releases read it. The names and types of the
 * fields below must therefore stay as they are.
 */
public final class Form implements Serializable {
    private static final long serialVersionUID = 1;

    /** The hidden input that holds, as JSON, the values with which the form was first shown. */
    private static final String ORIGINAL = "_original";

    private final String name;
    private final Map<String, List<String>> values = new LinkedHashMap<>();
    private final Map<String, String> faults = new LinkedHashMap<>();
    private final Set<String> shown = new HashSet<>();
    private @Nullable String problem;
    private boolean failed;

    public Form(String name) {
        this.name = name;
    }

    /** From a request's parameters. */
    public static Form of(Map<String, String[]> parameters) {
        Form form = new Form(parameters.getOrDefault("_form", new String[] {""})[0]);
        parameters.forEach((field, given) -> {
            if (!field.startsWith("_") || field.equals(ORIGINAL)) {
                form.values.put(field, List.of(given));
            }
        });
        return form;
    }

    public String name() {
        return name;
    }

    public boolean failed() {
        return failed;
    }

    public String id(String field) {
        return ConsolePaths.encode(name) + "-" + field;
    }

    public List<String> values(String field) {
        return values.getOrDefault(field, List.of());
    }

    public String value(String field) {
        return values(field).isEmpty() ? "" : values(field).get(0);
    }

    public boolean has(String field, String value) {
        return values(field).contains(value);
    }

    /** Whether any of the fields is filled in. */
    public boolean any(String... fields) {
        return Stream.of(fields).anyMatch(field -> !value(field).isBlank());
    }

    /** Gives a field its first value. A refused form keeps what was typed instead. */
    public Form with(String field, @Nullable Object value) {
        if (!failed && value != null && !Boolean.FALSE.equals(value)) {
            values.put(
                    field,
                    value instanceof List<?> list
                            ? list.stream().map(Object::toString).toList()
                            : List.of(value.toString()));
        }
        return this;
    }

    /** The value of the hidden input by which the next request tells what the user changed. */
    public String original() {
        return failed ? value(ORIGINAL) : Json.MAPPER.writeValueAsString(values);
    }

    /** For a request that does not say how its form was first shown, as the pages of older releases do not. */
    public Form orOriginally(Form shown) {
        values.putIfAbsent(ORIGINAL, List.of(shown.original()));
        return this;
    }

    /**
     * Takes out of a request the fields that the user left as they were shown. Sending those back would undo what
     * somebody else has changed since.
     */
    public ObjectNode onlyChanged(ObjectNode body) {
        return any(ORIGINAL) ? body.retain(firstShown().differencesFrom(this)) : body;
    }

    /** The fields that somebody else has changed since this form was first shown. */
    public Set<String> changedElsewhere(Form current) {
        return firstShown().differencesFrom(current);
    }

    /** The current form, with the user's changes made in it again. */
    public Form reappliedTo(Form current) {
        Set<String> changed = firstShown().differencesFrom(this);
        Form merged = new Form(name);
        merged.values.putAll(current.values);
        merged.values.keySet().removeIf(input -> changed.contains(fieldOf(input)));
        values.forEach((input, given) -> {
            if (changed.contains(fieldOf(input))) {
                merged.values.put(input, given);
            }
        });
        merged.values.put(ORIGINAL, List.of(current.original()));
        return merged;
    }

    private Form firstShown() {
        Form first = new Form(name);
        try {
            Json.MAPPER
                    .readTree(value(ORIGINAL))
                    .forEachEntry((input, given) -> first.values.put(
                            input, given.valueStream().map(JsonNode::asString).toList()));
        } catch (JacksonException e) {
            throw ApiException.invalid(ORIGINAL, Message.of("console.not-json"));
        }
        return first;
    }

    private Set<String> differencesFrom(Form other) {
        return Stream.concat(values.keySet().stream(), other.values.keySet().stream())
                .filter(input -> !input.equals(ORIGINAL) && !comparable(input).equals(other.comparable(input)))
                .map(Form::fieldOf)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** A browser drops line breaks from a text input, and sends ticks in the order of the page. */
    private Set<String> comparable(String input) {
        return values(input).stream()
                .map(value -> value.replaceAll("[\\r\\n]", ""))
                .filter(value -> !value.isEmpty())
                .collect(Collectors.toSet());
    }

    /** {@code rules} for the input {@code rules[0].url}, and {@code preview} for {@code preview.title}. */
    private static String fieldOf(String input) {
        return input.split("[\\[.]", 2)[0];
    }

    /** The rows of a list, such as {@code rules[0]}, in order and without those left blank. */
    public List<String> rows(String list) {
        return values.keySet().stream()
                .filter(field -> field.matches(list + "\\[\\d{1,3}]\\..*") && any(field))
                .map(field -> field.substring(0, field.indexOf(']') + 1))
                .distinct()
                .toList();
    }

    /** Numbers a list's rows as they will be in the request, which is how errors name them. */
    public void renumber(String list) {
        List<String> rows = rows(list);
        Map<String, List<String>> before = new LinkedHashMap<>(values);
        values.keySet().removeIf(field -> field.startsWith(list + "["));
        before.forEach((field, given) -> {
            int end = field.indexOf(']') + 1;
            int row = rows.indexOf(field.substring(0, end));
            if (row >= 0) {
                values.put(list + "[" + row + "]" + field.substring(end), given);
            }
        });
    }

    public @Nullable String error(String field) {
        shown.add(field);
        return faults.get(field);
    }

    /** Whether the page has placed an input for the field so far. */
    public boolean isShown(String field) {
        return shown.contains(field);
    }

    /** As sentences, the errors that no input has shown so far. */
    public List<String> otherErrors(Localizer localizer) {
        return Stream.concat(
                        Stream.ofNullable(problem),
                        faults.entrySet().stream()
                                .filter(error -> !shown.contains(error.getKey()))
                                .map(error -> localizer.fieldError(error.getKey(), error.getValue())))
                .toList();
    }

    /** For a form that is about to be stored in the session, or that holds an account's password. */
    public Form withoutPasswords() {
        values.keySet().removeAll(Set.of("password", "currentPassword", "newPassword", "otp"));
        return this;
    }

    public Form refuse(ApiException refusal, Localizer localizer) {
        failed = true;
        // One item of a list, or one parameter of a query, is reported at the input that holds them all.
        refusal.errors()
                .forEach(error -> faults.putIfAbsent(
                        error.field().replaceFirst("\\[\\d+]$|(?<=\\.query)\\..*", ""),
                        localizer.message(error.message())));
        problem = faults.isEmpty() ? localizer.message(refusal.detail()) : null;
        return this;
    }

    /** The fields as text, a blank one as null. */
    public ObjectNode json(String... fields) {
        ObjectNode body = Json.MAPPER.createObjectNode();
        Stream.of(fields).forEach(field -> body.put(field, text(field)));
        return body;
    }

    @Nullable
    public String text(String field) {
        return value(field).isBlank() ? null : value(field);
    }

    public JsonNode number(String field) {
        String digits = value(field).strip().replaceAll("(?<=\\d)[, ](?=\\d{3}\\b)", "");
        if (!digits.matches("\\d{1,18}")) {
            return Json.MAPPER.valueToTree(text(field));
        }
        // Parsed as JSON, so that it is the same kind of number that the API would get.
        return Json.MAPPER.readTree(Long.toString(Long.parseLong(digits)));
    }

    /** A {@code datetime-local} input as the API's instant. */
    @Nullable
    public String instant(String field, ZoneId zone) {
        try {
            return LocalDateTime.parse(value(field)).atZone(zone).toInstant().toString();
        } catch (DateTimeException e) {
            return text(field);
        }
    }

    /** The values of several checkboxes, or those between the commas of one input. */
    public List<String> list(String field) {
        return values(field).stream()
                .flatMap(value -> Stream.of(value.split("[,，]")))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .toList();
    }
}
