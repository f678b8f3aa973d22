package io.linkshard.create.console;

import static java.util.Objects.requireNonNullElse;

import io.linkshard.common.Json;
import io.linkshard.create.platform.problem.ApiException;
import jakarta.servlet.http.HttpServletRequest;
import java.io.Serializable;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What a form holds and what is wrong with it. Inputs are named as the API's fields are, so that the application's
 * faults find their place. Nothing is checked here: a value that cannot be converted is passed on as it was typed.
 */
final class Form implements Serializable {
    private static final long serialVersionUID = 1;

    private final String name;
    private final Map<String, List<String>> values = new LinkedHashMap<>();
    private final Map<String, String> faults = new LinkedHashMap<>();
    private final Set<String> shown = new HashSet<>();
    private @Nullable String problem;
    private boolean failed;

    Form(String name) {
        this.name = name;
    }

    static Form of(HttpServletRequest request) {
        Form form = new Form(requireNonNullElse(request.getParameter("_form"), ""));
        request.getParameterMap().forEach((field, given) -> {
            if (!field.startsWith("_")) {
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
        return name + "-" + field;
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
        if (!failed && value != null) {
            values.put(
                    field,
                    value instanceof List<?> list
                            ? list.stream().map(Object::toString).toList()
                            : List.of(value.toString()));
        }
        return this;
    }

    /** The rows of a list, such as {@code rules[0]}, in order and without those left blank. */
    public List<String> rows(String list) {
        return values.keySet().stream()
                .filter(field -> field.matches(list + "\\[\\d{1,3}]\\..*") && any(field))
                .map(field -> field.substring(0, field.indexOf(']') + 1))
                .distinct()
                .toList();
    }

    /** Numbers a list's rows as they will be in the request, which is how faults name them. */
    void renumber(String list) {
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

    /** The faults for which no field has asked so far. */
    public List<String> otherProblems() {
        return Stream.concat(
                        Stream.ofNullable(problem),
                        faults.entrySet().stream()
                                .filter(fault -> !shown.contains(fault.getKey()))
                                .map(fault -> fault.getKey() + " " + fault.getValue()))
                .toList();
    }

    /** For a form that is about to be stored in the session, or that holds an account's password. */
    Form withoutPasswords() {
        values.keySet().removeAll(Set.of("password", "currentPassword", "newPassword"));
        return this;
    }

    Form refuse(ApiException refusal) {
        failed = true;
        // One item of a list, or one parameter of a query, is reported at the input that holds them all.
        refusal.problem()
                .errors()
                .forEach(error -> faults.putIfAbsent(
                        error.field().replaceFirst("\\[\\d+]$|(?<=\\.query)\\..*", ""),
                        error.message().english()));
        problem = faults.isEmpty() ? refusal.problem().detail() : null;
        return this;
    }

    /** The fields as text, a blank one as null. */
    ObjectNode json(String... fields) {
        ObjectNode body = Json.MAPPER.createObjectNode();
        Stream.of(fields).forEach(field -> body.put(field, text(field)));
        return body;
    }

    @Nullable
    String text(String field) {
        return value(field).isBlank() ? null : value(field);
    }

    JsonNode number(String field) {
        String digits = value(field).strip().replaceAll("(?<=\\d)[, ](?=\\d{3}\\b)", "");
        if (!digits.matches("\\d{1,18}")) {
            return Json.MAPPER.valueToTree(text(field));
        }
        // Parsed as JSON, so that it is the same kind of number that the API would get.
        return Json.MAPPER.readTree(Long.toString(Long.parseLong(digits)));
    }

    /** A {@code datetime-local} input as the API's instant. */
    @Nullable
    String instant(String field, ZoneId zone) {
        try {
            return LocalDateTime.parse(value(field)).atZone(zone).toInstant().toString();
        } catch (DateTimeException e) {
            return text(field);
        }
    }

    /** An input that holds several values between commas. */
    List<String> list(String field) {
        return Stream.of(value(field).split("[,，]"))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .toList();
    }
}
