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

/** Text formats that hold URLs but are no tables. Split at their commas, they would give links that nobody meant. */
final class OtherFormats {
    private static final int CHARACTERS_READ = 4_096;
    /** A byte order mark, empty lines and a Markdown code fence. */
    private static final String LEAD = "[\\uFEFF\\s]*+(?:```\\w*\\s*+)?";

    private static final Map<String, Pattern> STARTS = Map.of(
            // A list of tags can be the first cell of a row, and then a delimiter follows it.
            "JSON", start("[\\[\\s]*+\\{\\s*+(?:[\"'}]|\\w+\\s*:)|\\[[\\[\\s]*+[\"'\\]](?![^\\r\\n\\]]*+][\\t;|])"),
            "XML", start("<\\?xml|<(?:urlset|rss|feed|opml|links|urls|root|data|result)[\\s>]"),
            "HTML", start("<(?:!doctype|!--|(?:html|head|body|meta|table|div|ul|a)[\\s>])"),
            "RTF", start("\\{\\\\rtf"),
            "SQL",
                    start(
                            "(?:(?:--|#)[^\\n]*+\\s++|/\\*(?s:.*?)\\*/[;\\s]*+){0,100}+(?:insert\\s+(?:ignore\\s+)?into\\s|(?:create|drop|lock)\\s+(?:tables?|database)\\s|set\\s+(?:names\\s|\\w+\\s*=))"));

    private OtherFormats() {}

    /** @throws ApiException naming the format, if the file begins like one of these or is no text */
    static void refuse(Path file, Charset encoding) throws IOException {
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
        STARTS.forEach((format, pattern) -> {
            if (pattern.matcher(start).lookingAt()) {
                throw Sheet.unreadable(Message.of("spreadsheet.other-format", format));
            }
        });
    }

    private static Pattern start(String pattern) {
        return Pattern.compile(LEAD + "(?:" + pattern + ")", Pattern.CASE_INSENSITIVE);
    }
}
