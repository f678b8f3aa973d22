package io.linkshard.create.transfer.spreadsheet;

import com.ibm.icu.text.CharsetDetector;
import com.ibm.icu.text.CharsetMatch;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.tika.detect.BOMDetector;
import org.apache.tika.detect.CompositeEncodingDetector;
import org.apache.tika.detect.EncodingDetector;
import org.apache.tika.detect.icu4j.Icu4jEncodingDetector;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.ml.chardetect.MojibusterEncodingDetector;
import org.apache.tika.ml.junkdetect.JunkFilterEncodingDetector;
import org.apache.tika.parser.ParseContext;

/** Asks Apache Tika for a text file's encoding. The option {@code encoding} overrides it, and the preview shows it. */
final class FileEncoding {
    /** About as much as Tika looks at. */
    private static final int SAMPLE_BYTES = 16 << 10;

    private static final EncodingDetector TIKA = tika();

    private FileEncoding() {}

    static Charset detect(Path file) throws IOException {
        byte[] sample = nonAsciiCells(file);
        // Tika misses UTF-16 that has no byte order mark. ICU is certain of it after a few letters of a heading.
        CharsetMatch match = new CharsetDetector().setText(sample).detect();
        if (match != null && match.getName().startsWith("UTF-16") && match.getConfidence() == 100) {
            return Charset.forName(match.getName());
        }
        try (TikaInputStream in = TikaInputStream.get(sample)) {
            return TIKA.detect(in, new Metadata(), new ParseContext()).get(0).getDecodeAs();
        }
    }

    /** Most of a file of links is ASCII, which tells nothing, and its first accent may be in the last row. */
    private static byte[] nonAsciiCells(Path file) throws IOException {
        ByteBuffer sample = ByteBuffer.allocate(SAMPLE_BYTES);
        int cellStart = 0;
        boolean keep = false;
        byte[] block = new byte[1 << 16];
        try (InputStream in = Files.newInputStream(file)) {
            for (int count = in.read(block); count > 0 && sample.hasRemaining(); count = in.read(block)) {
                for (int i = 0; i < count && sample.hasRemaining(); i++) {
                    sample.put(block[i]);
                    keep |= block[i] <= 0; // Beyond ASCII, or the zero half of a UTF-16 character.
                    if ("\r\n\t,;".indexOf(block[i]) >= 0 || !sample.hasRemaining()) {
                        cellStart = keep ? sample.position() : cellStart;
                        sample.position(cellStart);
                        keep = false;
                    }
                }
            }
        }
        if (keep && sample.hasRemaining()) {
            sample.put((byte) '\n'); // Or an accent in the last byte could pass for the start of a UTF-8 character.
        }
        return Arrays.copyOf(sample.array(), keep ? sample.position() : cellStart);
    }

    /**
     * The first to answer decides: a byte order mark, then well-formed UTF-8, then whichever of two detectors' proposals
     * gives the most readable text. That last step alone would take UTF-8 with unusual names for another encoding.
     */
    private static EncodingDetector tika() {
        var onlyUtf8 = new Icu4jEncodingDetector.Config();
        onlyUtf8.setIgnoreCharsets(Charset.availableCharsets().keySet().stream()
                .filter(name -> !name.equals("UTF-8"))
                .toList());
        try {
            return new CompositeEncodingDetector(List.of(
                    new BOMDetector(),
                    new Icu4jEncodingDetector(onlyUtf8),
                    new CompositeEncodingDetector(List.of(
                            new Icu4jEncodingDetector(),
                            new MojibusterEncodingDetector(),
                            new JunkFilterEncodingDetector()))));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
