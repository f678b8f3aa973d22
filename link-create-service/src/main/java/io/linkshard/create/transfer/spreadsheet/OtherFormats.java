package io.linkshard.create.transfer.spreadsheet;

import io.linkshard.create.platform.message.Message;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Text formats that hold URLs but are not delimited text. Split at their commas, they would give links that nobody meant. */
final class OtherFormats {
    private static final int CHARACTERS_READ = 4_096;
    /** A byte order mark, empty lines and a Markdown code fence. */
    private static final String LEAD = "[\\uFEFF\\s]*+(?:```\\w*\\s*+)?";

    /** A list of tags can be the first cell of a row, and then a delimiter follows it. */
    private static final Pattern JSON = start("(?://[^\\r\\n]*+\\s++|/\\*(?s:.*?)\\*/\\s*+){0,100}+"
            + "(?:[\\[\\s]*+\\{\\s*+(?:[\"'}]|\\w+\\s*:)|\\[[\\[\\s]*+[\"'\\]](?![^\\r\\n\\]]*+][\\t;|]))");

    private static final Pattern SQL = start("(?:(?:--|#)[^\\r\\n]*+\\s++|/\\*(?s:.*?)\\*/[;\\s]*+){0,100}+"
            + "(?:(?:insert|replace)\\s+(?:ignore\\s+)?into\\s|(?:create|drop|lock)\\s+(?:tables?|database|schema)\\s"
            + "|set\\s+(?:names\\s|[@\\w.]+\\s*=)|(?:start\\s+transaction|use\\s+`?\\w+`?);)");

    private static final Map<String, Pattern> REFUSED = Map.of(
            "XML", start("<\\?xml|<(?:urlset|rss|feed|opml|links|urls|root|data|result)[\\s>]"),
            "HTML", start("<(?:!doctype|!--|(?:html|head|body|meta|table|div|ul|a)[\\s>])"),
            "RTF", start("\\{\\\\rtf"));

    private OtherFormats() {}

    /**
     * Null for delimited text.
     *
     * @throws ApiException naming the format, if the file begins like one that is not read or is no text
     */
    static @Nullable Sheet open(Path file, Charset encoding, Sheet.Hints hints) throws IOException {
        CharBuffer start = CharBuffer.allocate(CHARACTERS_READ);
        try (Reader text = new InputStreamReader(Files.newInputStream(file), encoding)) {
            text.read(start);
        }
        start.flip();
        if (start.chars().filter(c -> c == 0).count() * 4 > start.length()) {
            throw new FileQuestion("encoding", Message.of("spreadsheet.zero-bytes"), List.of("UTF-16LE", "UTF-16BE"))
                    .unanswered();
        }
        if (start.chars().filter(c -> c < ' ' && !Character.isWhitespace(c)).count() > 4 + start.length() / 16) {
            throw Sheet.unreadable(Message.of("spreadsheet.binary"));
        }
        REFUSED.forEach((format, pattern) -> {
            if (pattern.matcher(start).lookingAt()) {
                throw Sheet.unreadable(Message.of("spreadsheet.other-format", format));
            }
        });
        if (JSON.matcher(start).lookingAt()) {
            return new JsonSheet(file, encoding);
        }
        if (SQL.matcher(start).lookingAt()) {
            return new YourlsDump(file, encoding, hints.sheet());
        }
        return hints.delimiter() == null && RedirectsSheet.begins(start.toString())
                ? new RedirectsSheet(file, encoding)
                : null;
    }

    private static Pattern start(String pattern) {
        return Pattern.compile(
                LEAD + "(?:" + pattern + ")", Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CHARACTER_CLASS);
    }
}
