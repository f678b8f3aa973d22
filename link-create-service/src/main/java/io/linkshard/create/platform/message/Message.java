package io.linkshard.create.platform.message;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import io.linkshard.common.Json;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.context.NoSuchMessageException;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;

/**
 * Something to tell a user, in no language yet. The code {@code group.name-taken} is worded in {@code
 * messages/group.properties} and {@code messages/group_zh.properties}, as a {@link java.text.MessageFormat} pattern.
 * In JSON a message is its English text, which is part of the API.
 *
 * @param arguments each a string, which is shown as it is, or another message
 */
public record Message(String code, List<Object> arguments) {

    public Message {
        // Numbers become strings here, or MessageFormat would write 1000 as "1,000".
        arguments = arguments.stream()
                .map(argument -> argument instanceof Message ? argument : String.valueOf(argument))
                .toList();
    }

    public static Message of(String code, @Nullable Object... arguments) {
        return new Message(code, Arrays.asList(arguments));
    }

    /** Text that has no translation: a library's own words, or a message that was stored without its code. */
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static Message verbatim(String text) {
        return of("text.verbatim", text);
    }

    /** The parts, with semicolons between them. */
    public static Message list(List<Message> parts) {
        return parts.stream()
                .reduce((first, second) -> of("text.list", first, second))
                .orElseGet(() -> verbatim(""));
    }

    @JsonValue
    public String english() {
        return in(Locale.ENGLISH);
    }

    public String in(Locale locale) {
        return Bundles.text(code, mapArguments(inner -> inner.in(locale)), locale);
    }

    /**
     * As the console words it. Its readers see labels and not the API's field names, so a bundle may give it another
     * text under {@code CODE.console}.
     *
     * @param inner words the arguments that are messages
     */
    public String forConsole(Locale locale, Function<Message, String> inner) {
        String reworded = code + ".console";
        return Bundles.text(Bundles.has(reworded) ? reworded : code, mapArguments(inner), locale);
    }

    /**
     * The code and arguments as a JSON array, for {@link #decode}. Store it beside the English text and not in its
     * place, because older instances read that text.
     */
    public String encode() {
        return toTree().toString();
    }

    /** The stored message, or its English text as it is if the encoded form is missing or no longer says the same. */
    public static Message decode(String english, @Nullable String encoded) {
        try {
            Message message = encoded == null ? null : fromTree(Json.MAPPER.readTree(encoded));
            return message != null && message.english().equals(english) ? message : verbatim(english);
        } catch (JacksonException | NoSuchMessageException e) {
            return verbatim(english);
        }
    }

    @Override
    public String toString() {
        return english();
    }

    private Object[] mapArguments(Function<Message, String> inner) {
        return arguments.stream()
                .map(argument -> argument instanceof Message message ? inner.apply(message) : argument)
                .toArray();
    }

    private ArrayNode toTree() {
        ArrayNode tree = Json.MAPPER.createArrayNode().add(code);
        for (Object argument : arguments) {
            if (argument instanceof Message message) {
                tree.add(message.toTree());
            } else {
                tree.add(argument.toString());
            }
        }
        return tree;
    }

    private static Message fromTree(JsonNode tree) {
        return new Message(
                tree.required(0).asString(),
                tree.valueStream()
                        .skip(1)
                        .<Object>map(argument -> argument.isArray() ? fromTree(argument) : argument.asString())
                        .toList());
    }
}
