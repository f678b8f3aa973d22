package io.linkshard.create.transfer.spreadsheet;

import static java.nio.charset.StandardCharsets.UTF_8;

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
        try (TikaInputStream in = TikaInputStream.get(sample)) {
            return sample.length == 0
                    ? UTF_8
                    : TIKA.detect(in, new Metadata(), new ParseContext()).get(0).getDecodeAs();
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
        return Arrays.copyOf(sample.array(), keep ? sample.position() : cellStart);
    }

    /** A byte order mark decides. Without one, two detectors propose encodings and the most readable text wins. */
    private static EncodingDetector tika() {
        try {
            return new CompositeEncodingDetector(List.of(
                    new BOMDetector(),
                    new CompositeEncodingDetector(List.of(
                            new Icu4jEncodingDetector(),
                            new MojibusterEncodingDetector(),
                            new JunkFilterEncodingDetector()))));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
