package io.linkshard.redirect.visit;

import io.linkshard.common.code.ShortCode;
import org.jspecify.annotations.Nullable;

/**
 * What a request's target asks for.
 *
 * @param code null if the path can be no link's
 * @param preview whether a {@code +} follows the code
 * @param query as sent, without the question mark
 */
record RequestTarget(String path, @Nullable ShortCode code, boolean preview, String query) {

    /**
     * Links in messages often have punctuation stuck to their end, so trailing characters that cannot end a code are
     * ignored.
     */
    static RequestTarget parse(String target) {
        int hash = target.indexOf('#');
        int end = hash < 0 ? target.length() : hash;
        int mark = target.indexOf('?', 0);
        int pathEnd = mark < 0 || mark > end ? end : mark;
        String query = pathEnd < end ? target.substring(pathEnd + 1, end) : "";
        String path = target.substring(pathStart(target, pathEnd), pathEnd);

        String text = PercentEncoding.decode(path, false);
        int codeEnd = text.length();
        while (codeEnd > 0 && isTrailingPunctuation(text.codePointBefore(codeEnd))) {
            codeEnd -= Character.charCount(text.codePointBefore(codeEnd));
        }
        return new RequestTarget(
                path, ShortCode.parseOrNull(text.substring(0, codeEnd)), text.startsWith("+", codeEnd), query);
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

    private static boolean isTrailingPunctuation(int c) {
        if (Character.isLetterOrDigit(c) || c == '-' || c == '_') {
            return false;
        }
        int type = Character.getType(c);
        // U+FE0F asks for an emoji's coloured form; U+FFFD stands for bytes that were no UTF-8.
        return c == 0xFE0F
                || (c != 0xFFFD
                        && type != Character.CONTROL
                        && type != Character.NON_SPACING_MARK
                        && type != Character.COMBINING_SPACING_MARK);
    }
}
