package io.linkshard.create.link.search;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.ibm.icu.text.IDNA;
import java.net.URLDecoder;
import java.text.Normalizer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A stored URL as people read it: its host in Unicode, and its escapes decoded. */
final class ReadableUrl {
    private static final IDNA UTS46 = IDNA.getUTS46Instance(IDNA.NONTRANSITIONAL_TO_UNICODE);
    private static final Pattern ESCAPES = Pattern.compile("(?:%[0-9A-Fa-f]{2})++");
    private static final Pattern PUNYCODE = Pattern.compile("\\bxn--[a-z0-9-]{1,59}");

    private ReadableUrl() {}

    static String of(String url) {
        String unicode = PUNYCODE.matcher(url)
                .replaceAll(label -> Matcher.quoteReplacement(
                        UTS46.labelToUnicode(label.group(), new StringBuilder(), new IDNA.Info())
                                .toString()));
        return Normalizer.normalize(unescape(unicode), Normalizer.Form.NFC);
    }

    /** A percent sign that begins no escape stays, as it does in a browser. */
    static String unescape(String text) {
        return ESCAPES.matcher(text).replaceAll(run -> Matcher.quoteReplacement(URLDecoder.decode(run.group(), UTF_8)));
    }
}
