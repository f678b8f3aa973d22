package io.linkshard.create.transfer.spreadsheet;

import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** One table in a file. It is streamed, as often as wanted, in memory that does not grow with the file. */
public interface Sheet extends AutoCloseable {

    /** What the user has said about the file; the rest is found out. */
    record Hints(
            @Nullable Charset encoding,
            @Nullable Delimiter delimiter,
            @Nullable String sheet) {}

    /** @param type {@code csv} for any delimited text, {@code xlsx}, {@code json}, {@code sql} or {@code redirects} */
    record Format(
            String type,
            @Nullable String encoding,
            @Nullable Delimiter delimiter,
            List<String> sheets,
            @Nullable String sheet) {}

    Format format();

    /** Null where the header, if there is one, is among the rows. */
    default @Nullable SheetRow header() {
        return null;
    }

    /** A second table with the links' single clicks, in a format that can have one. It may be empty. */
    default @Nullable Sheet clickLog() {
        return null;
    }

    /** Hands over the rows in order, for as long as the reader returns true. */
    void read(Predicate<SheetRow> reader) throws IOException;

    @Override
    void close() throws IOException;

    /** Enough of the first rows to tell how the table is laid out. */
    default List<SheetRow> sample() throws IOException {
        List<SheetRow> rows = new ArrayList<>();
        int[] characters = {0};
        read(row -> {
            rows.add(row);
            characters[0] += row.characters();
            return rows.size() < 200 && characters[0] < SheetRow.MAX_CHARACTERS;
        });
        return rows;
    }

    /**
     * Tells the format by the content, since names and media types are often wrong.
     *
     * @param knownHeadings how many cells of a row are headings that the caller knows
     * @param maxBytes the most that a workbook or a gzip file may unpack to
     * @throws ApiException if the file is not a table, or leaves a {@link FileQuestion} open
     */
    static Sheet open(Path file, Hints hints, ToIntFunction<SheetRow> knownHeadings, long maxBytes) throws IOException {
        return magic(file).startsWith("1f8b")
                ? GzipSheet.open(file, maxBytes, unpacked -> openUnpacked(unpacked, hints, knownHeadings, maxBytes))
                : openUnpacked(file, hints, knownHeadings, maxBytes);
    }

    private static Sheet openUnpacked(Path file, Hints hints, ToIntFunction<SheetRow> knownHeadings, long maxBytes)
            throws IOException {
        String magic = magic(file);
        if (magic.equals("504b0304")) {
            return Workbook.open(file, hints.sheet(), maxBytes);
        }
        if (magic.equals("d0cf11e0")) {
            throw unreadable(Message.of("spreadsheet.old-workbook"));
        }
        if (magic.equals("25504446") || magic.startsWith("1f8b")) {
            throw unreadable(magic.startsWith("1f8b") ? Message.of("spreadsheet.gzip") : Message.of("spreadsheet.pdf"));
        }
        Charset encoding = hints.encoding() != null ? hints.encoding() : FileEncoding.detect(file);
        Sheet other = OtherFormats.open(file, encoding, hints);
        if (other != null) {
            return other;
        }
        Delimiter delimiter =
                hints.delimiter() != null ? hints.delimiter() : DelimiterDetector.detect(file, encoding, knownHeadings);
        return new TextSheet(file, encoding, delimiter);
    }

    private static String magic(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return HexFormat.of().formatHex(in.readNBytes(4));
        }
    }

    static ApiException unreadable(Message cause) {
        return ApiException.invalid("file", Message.of("spreadsheet.unreadable", cause));
    }
}
