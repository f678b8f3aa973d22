package io.linkshard.redirect.visit;

import io.linkshard.common.code.Emoji;
import io.linkshard.common.code.ShortCode;
import io.linkshard.redirect.visit.RequestTarget.Use;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the codes that a request may mean. Messages glue text to a link, and a link may forward the rest of its path,
 * so there can be several. A code is only ever cut where no code could go on, or at a slash for a link that asks for
 * that: a mistyped code must not open its neighbour.
 *
 * @param path as sent, without its first slash
 * @param query as sent, without the question mark
 */
record TargetReader(String path, String query) {

    /** A parameter that a mailing tool added with an ampersand, though the link had no query. */
    private static final Pattern PARAMETER = Pattern.compile("&(?:amp;)?(?=[\\w.-]{1,64}=)");

    private static final String ASCII_MARKS = ",;!()[]{}<>\"|";

    /** Apostrophes and dots that stand inside words, and the wide forms of a code's own punctuation. */
    private static final String INSIDE_WORDS = "’·・．／＆＋";

    /** Two spellings of one emoji are equally long, so the one that was sent stays ahead. */
    private static final Comparator<RequestTarget> LONGEST_FIRST = Comparator.comparingLong(target -> -target.code()
            .value()
            .chars()
            .filter(c -> c != Emoji.COLOUR_SELECTOR)
            .count());

    static TargetReader of(String target) {
        int hash = target.indexOf('#');
        int end = hash < 0 ? target.length() : hash;
        int mark = target.indexOf('?', 0);
        int pathEnd = mark < 0 || mark > end ? end : mark;
        String query = pathEnd < end ? target.substring(pathEnd + 1, end) : "";
        return new TargetReader(target.substring(pathStart(target, pathEnd), pathEnd), query);
    }

    /** In the order to try them in. */
    List<RequestTarget> targets() {
        if (isOneWord()) {
            ShortCode code = ShortCode.parseOrNull(path);
            return code == null ? List.of() : List.of(new RequestTarget(code, false, query, null, Use.ANY_LINK));
        }
        int start = 0;
        while (path.startsWith("/", start)) {
            start++;
        }
        String sent = path.substring(start);
        List<RequestTarget> targets = new ArrayList<>();
        Matcher parameter = PARAMETER.matcher(sent);
        if (parameter.find()) {
            String glued = sent.substring(parameter.end());
            addWhole(targets, sent.substring(0, parameter.start()), query.isEmpty() ? glued : glued + "&" + query);
        } else {
            addWhole(targets, sent, query);
        }
        addPrefixes(targets, sent);
        targets.sort(LONGEST_FIRST);
        return targets;
    }

    private boolean isOneWord() {
        for (int i = 0; i < path.length(); i++) {
            if (path.charAt(i) >= 0x80 || !ShortCode.isWordCharacter(path.charAt(i))) {
                return false;
            }
        }
        return true;
    }

    /** The path as one code, without the text or punctuation after it. */
    private static void addWhole(List<RequestTarget> targets, String sent, String query) {
        String text = PercentEncoding.decode(sent, false);
        int end = endOfCodeCharacters(text, 0);
        if (!text.substring(end).codePoints().allMatch(TargetReader::isTrailing)) {
            if (!isMark(text.codePointAt(end))) {
                return;
            }
            if (Character.isSpaceChar(text.charAt(end))) {
                String joined = text.substring(0, end) + text.substring(end + 1, endOfCodeCharacters(text, end + 1));
                add(targets, joined.replaceFirst("[./+&]$", ""), false, query, Use.NONE);
            }
        }
        while (end > 0 && "./+&".indexOf(text.charAt(end - 1)) >= 0) {
            end--;
        }
        int bare = end;
        while (bare > 0 && isTrailing(text.codePointBefore(bare))) {
            bare -= Character.charCount(text.codePointBefore(bare));
        }
        if (bare < end) {
            // The emoji at the end are the code's own, or else the message's.
            String code = text.substring(0, end);
            String selector = String.valueOf(Emoji.COLOUR_SELECTOR);
            String other = code.endsWith(selector) ? code.substring(0, end - 1) : code + selector;
            boolean preview = text.startsWith("+", end);
            add(targets, code, preview, query, Use.ANY_LINK);
            add(targets, other, preview, query, Use.ANY_LINK);
        }
        add(targets, text.substring(0, bare), text.startsWith("+", bare), query, Use.ANY_LINK);
    }

    /** Each start of the path that ends at a slash. */
    private void addPrefixes(List<RequestTarget> targets, String sent) {
        if (sent.indexOf('/') < 0 || !ForwardedPath.isSafe(sent)) {
            return;
        }
        int slash = sent.indexOf('/');
        for (int segments = 1; slash >= 0 && segments <= ShortCode.MAX_SEGMENTS; segments++) {
            ShortCode code = ShortCode.parseOrNull(PercentEncoding.decode(sent.substring(0, slash), false));
            if (code != null) {
                // Both readings of /docs/ need one look-up.
                boolean whole = targets.removeIf(
                        target -> target.use() == Use.ANY_LINK && target.code().equals(code));
                targets.add(new RequestTarget(
                        code, false, query, sent.substring(slash), whole ? Use.ANY_LINK : Use.FORWARDING_LINK));
            }
            slash = sent.indexOf('/', slash + 1);
        }
    }

    private static void add(List<RequestTarget> targets, String text, boolean preview, String query, Use use) {
        ShortCode code = ShortCode.parseOrNull(text);
        if (code != null) {
            targets.add(new RequestTarget(code, preview, query, null, use));
        }
    }

    private static int endOfCodeCharacters(String text, int from) {
        int end = from;
        while (end < text.length() && ShortCode.mayHold(text.codePointAt(end))) {
            end += Character.charCount(text.codePointAt(end));
        }
        return end;
    }

    /** Just after the first slash, which in a target meant for a proxy comes after the host. */
    private static int pathStart(String target, int pathEnd) {
        if (target.startsWith("/")) {
            return 1;
        }
        int scheme = target.indexOf("://");
        int slash = scheme < 0 ? -1 : target.indexOf('/', scheme + 3);
        return slash < 0 || slash >= pathEnd ? pathEnd : slash + 1;
    }

    /** What is ignored at the very end of a path. U+FFFD stands for bytes that were no UTF-8, and may hide a letter. */
    private static boolean isTrailing(int c) {
        return c == Emoji.COLOUR_SELECTOR
                || !(ShortCode.isWordCharacter(c) || ShortCode.isMark(c) || c == 0xFFFD || Character.isISOControl(c));
    }

    /** What ends a link in a sentence. A dash does not: word processors put one in place of a code's hyphen. */
    private static boolean isMark(int c) {
        return switch (Character.getType(c)) {
            case Character.SPACE_SEPARATOR -> true;
            case Character.OTHER_PUNCTUATION,
                    Character.START_PUNCTUATION,
                    Character.END_PUNCTUATION,
                    Character.INITIAL_QUOTE_PUNCTUATION,
                    Character.FINAL_QUOTE_PUNCTUATION,
                    Character.MATH_SYMBOL -> c < 0x80 ? ASCII_MARKS.indexOf(c) >= 0 : INSIDE_WORDS.indexOf(c) < 0;
            default -> false;
        };
    }
}
