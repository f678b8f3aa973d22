package io.linkshard.create.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The external id of a person who is being erased, and the ways to find it in text, percent-encoded or not. */
public final class ErasedId {
    /** What stands where a value was. */
    public static final String PLACEHOLDER = "erased";

    /** A shorter id, such as 42, turns up by chance in other people's data. */
    private static final int DISTINCT_LENGTH = 6;

    private static final String START = "(?:(?<![a-z0-9])|(?<=%[0-9a-f]{2}))";

    private final String value;
    private final Pattern word;
    private final Pattern whole;

    public ErasedId(String value) {
        this.value = value;
        // A phone number's plus sign is lost in a query or a spreadsheet.
        boolean phone = value.matches("\\+\\d+");
        String spelt = (phone ? "(?:\\+|%2b)?" : "")
                + value.substring(phone ? 1 : 0)
                        .codePoints()
                        .mapToObj(ErasedId::spellings)
                        .collect(Collectors.joining());
        word = Pattern.compile(START + spelt + "(?![a-z0-9])", Pattern.CASE_INSENSITIVE);
        whole = Pattern.compile(START + "(?<![a-z0-9][._-])" + spelt + "(?![._-]?[a-z0-9])", Pattern.CASE_INSENSITIVE);
    }

    public String value() {
        return value;
    }

    /** For a conversion's id, which senders join with dashes, as in {@code order-17-ann@example.com}. */
    public boolean isInSendersId(@Nullable String text) {
        return text != null && value.length() >= DISTINCT_LENGTH && occursIn(text);
    }

    /** For text that is the person's own, where a match by chance does no harm. */
    public boolean occursIn(String text) {
        return word.matcher(text).find();
    }

    /** For text that may be anybody's: {@code ann@example.com} is not named in {@code jo.ann@example.com}. */
    public boolean isNamedIn(@Nullable String text) {
        return text != null
                && value.length() >= DISTINCT_LENGTH
                && whole.matcher(text).find();
    }

    /** Whether any string in the JSON names the id, or a field {@code externalId} has it. */
    public boolean isNamedIn(JsonNode json) {
        return json.isString()
                ? isNamedIn(json.asString())
                : value.equals(json.path("externalId").stringValue(null))
                        || json.valueStream().anyMatch(this::isNamedIn);
    }

    /** Text that may be anybody's, with the placeholder wherever it names the id. */
    public String removeFrom(String text) {
        return isNamedIn(text) ? whole.matcher(text).replaceAll(PLACEHOLDER) : text;
    }

    /** So that no log gets it. */
    @Override
    public String toString() {
        return "an erased id";
    }

    private static String spellings(int codePoint) {
        String character = Character.toString(codePoint);
        String escaped = HexFormat.of().withPrefix("%").formatHex(character.getBytes(UTF_8));
        return "(?:" + Pattern.quote(character) + "|" + escaped + (codePoint == ' ' ? "|\\+)" : ")");
    }
}
