package io.linkshard.create.transfer.spreadsheet;

import io.linkshard.create.platform.input.Text;
import io.linkshard.create.platform.message.InvalidValueException;
import io.linkshard.create.platform.message.Message;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads cells as people type them. A wrong value throws an InvalidValueException, whose message goes on from a field's name. */
public final class CellValues {
    private static final Pattern SCHEME =
            Pattern.compile("[a-z][a-z0-9+.-]{0,30}://|(mailto|tel|sms):\\S", Pattern.CASE_INSENSITIVE);
    private static final Pattern BARE_URL =
            Pattern.compile("(//)?([\\p{L}\\p{N}_-]{1,63}\\.){1,10}\\p{L}[\\p{L}\\p{N}-]{1,62}(:\\d+)?([/?#].*)?");
    private static final Pattern HYPERLINK =
            Pattern.compile("=HYPERLINK\\(\\s*\"([^\"]*)\"\\s*([,;].*)?\\)", Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
    private static final Pattern GROUPED =
            Pattern.compile("([1-9]\\d{0,2}([,.'’ ])(?:\\d{2,3}\\2){0,6}\\d{3})(?:(?!\\2)[.,]0+)?");
    private static final Pattern PLAIN = Pattern.compile("\\+?\\d+([.,]\\d+)?([eE][+-]?\\d{1,2})?");
    private static final Set<String> NOTHING =
            Set.of("", "-", "--", "–", "—", "n/a", "null", "\\n", "none", "never", "unlimited", "无", "不限", "永久");
    private static final Set<String> YES = Set.of("true", "yes", "y", "1", "1.0", "on", "x", "是", "启用");
    private static final Set<String> NO = Set.of("false", "no", "n", "0", "0.0", "off", "否", "禁用", "停用");

    private CellValues() {}

    /** Also removes the invisible characters that web pages and fixed-width exports leave. */
    public static String trim(String text) {
        int from = 0;
        int to = text.length();
        while (from < to && isInvisible(text.charAt(from))) {
            from++;
        }
        while (to > from && isInvisible(text.charAt(to - 1))) {
            to--;
        }
        return text.substring(from, to);
    }

    public static boolean hasScheme(String text) {
        return text.indexOf(':') > 0 && SCHEME.matcher(text).lookingAt();
    }

    /** Whether a person would take the text for an address, with its scheme or without. */
    public static boolean isUrl(String text) {
        return hasScheme(text) || BARE_URL.matcher(text).matches();
    }

    /** The URL in a {@code =HYPERLINK} formula; any other text as it is. */
    static String hyperlinkTarget(String text) {
        if (!text.startsWith("=")) {
            return text;
        }
        Matcher formula = HYPERLINK.matcher(text);
        return formula.matches() ? formula.group(1) : text;
    }

    /** Whether the cell is empty, or says that there is no number or date. */
    public static boolean meansNone(String text) {
        return NOTHING.contains(text.toLowerCase(Locale.ROOT));
    }

    /** A count is whole, so a comma or a point before three digits can only separate thousands. */
    public static long count(String typed) {
        String text = Normalizer.normalize(typed, Normalizer.Form.NFKC);
        Matcher grouped = GROUPED.matcher(text);
        String digits = grouped.matches() ? grouped.group(1).replace(grouped.group(2), "") : text;
        if (digits.length() < 40 && PLAIN.matcher(digits).matches()) {
            BigDecimal number = new BigDecimal(digits.replace(',', '.')).stripTrailingZeros();
            if (number.scale() <= 0 && number.precision() - number.scale() <= 15) {
                return number.longValueExact();
            }
        }
        throw new InvalidValueException(Message.of("spreadsheet.not-a-number", quote(typed)));
    }

    public static boolean flag(String typed) {
        String text = typed.toLowerCase(Locale.ROOT);
        if (!YES.contains(text) && !NO.contains(text)) {
            throw new InvalidValueException(Message.of("spreadsheet.not-boolean", quote(typed)));
        }
        return YES.contains(text);
    }

    /** A cell's text, fit for a message. */
    public static String quote(String text) {
        return "'" + Text.abbreviate(text, 60) + "'";
    }

    /** A limit in bytes, fit for a message. */
    public static String size(long bytes) {
        if (bytes % (1 << 20) != 0) {
            return bytes + " bytes";
        }
        return bytes % (1 << 30) == 0 ? (bytes >> 30) + " GiB" : (bytes >> 20) + " MiB";
    }

    private static boolean isInvisible(char c) {
        return c == 0 || c == 0x200B || c == 0xFEFF || Character.isWhitespace(c) || Character.isSpaceChar(c);
    }
}
