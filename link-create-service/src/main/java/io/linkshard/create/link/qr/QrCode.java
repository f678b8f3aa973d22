package io.linkshard.create.link.qr;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNullElse;

import com.google.zxing.WriterException;
import com.google.zxing.qrcode.decoder.ErrorCorrectionLevel;
import com.google.zxing.qrcode.encoder.ByteMatrix;
import com.google.zxing.qrcode.encoder.Encoder;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import java.util.zip.DeflaterOutputStream;
import org.jspecify.annotations.Nullable;

/** A short URL as a black-on-white QR code. It writes its own PNG, so that the service needs no {@code java.desktop}. */
public final class QrCode {
    public static final int DEFAULT_SIZE = 512;

    private static final int MIN_SIZE = 64;
    private static final int MAX_SIZE = 4096;

    /** The white border that the standard asks for, in modules. */
    private static final int QUIET_ZONE = 4;

    private static final long PNG_SIGNATURE = 0x89504E470D0A1A0AL;

    private final ByteMatrix modules;

    public QrCode(String shortUrl) {
        try {
            modules = Encoder.encode(shortUrl, ErrorCorrectionLevel.M).getMatrix();
        } catch (WriterException e) {
            throw new IllegalStateException("A short URL always fits a QR code", e);
        }
    }

    /** Checks a request's {@code size} parameter. */
    public static int size(@Nullable Integer asked) {
        if (asked != null && (asked < MIN_SIZE || asked > MAX_SIZE)) {
            throw ApiException.invalid("size", Message.of("link.qr-size", MIN_SIZE, MAX_SIZE));
        }
        return requireNonNullElse(asked, DEFAULT_SIZE);
    }

    public String svg(int size) {
        StringBuilder path = new StringBuilder();
        for (int y = 0; y < modules.getHeight(); y++) {
            int run = 0;
            for (int x = 0; x <= modules.getWidth(); x++) {
                if (dark(x, y)) {
                    run++;
                } else if (run > 0) {
                    path.append("M" + (x - run + QUIET_ZONE) + " " + (y + QUIET_ZONE) + "h" + run + "v1h-" + run + "z");
                    run = 0;
                }
            }
        }
        return "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"" + size + "\" height=\"" + size + "\" viewBox=\"0 0 "
                + width() + " " + width() + "\" shape-rendering=\"crispEdges\">"
                + "<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/><path d=\"" + path + "\"/></svg>\n";
    }

    /** Every module is a whole number of pixels, and the border takes up the rest. */
    public byte[] png(int size) {
        if (size < width()) {
            throw ApiException.invalid("size", Message.of("link.qr-too-small", width()));
        }
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        png.writeBytes(ByteBuffer.allocate(8).putLong(PNG_SIGNATURE).array());
        // One bit a pixel, greyscale; the other settings are zero.
        chunk(
                png,
                "IHDR",
                ByteBuffer.allocate(13).putInt(size).putInt(size).put((byte) 1).array());
        chunk(png, "IDAT", deflatedRows(size));
        chunk(png, "IEND", new byte[0]);
        return png.toByteArray();
    }

    private byte[] deflatedRows(int size) {
        int scale = size / width();
        int border = (size - modules.getWidth() * scale) / 2;
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DeflaterOutputStream rows = new DeflaterOutputStream(bytes)) {
            for (int y = 0; y < size; y++) {
                // A row begins with its filter type, which is 0 for none.
                byte[] row = new byte[1 + (size + 7) / 8];
                for (int x = 0; x < size; x++) {
                    if (!dark(Math.floorDiv(x - border, scale), Math.floorDiv(y - border, scale))) {
                        row[1 + x / 8] |= (byte) (0x80 >> (x % 8));
                    }
                }
                rows.write(row);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private static void chunk(ByteArrayOutputStream png, String type, byte[] data) {
        ByteBuffer chunk = ByteBuffer.allocate(12 + data.length)
                .putInt(data.length)
                .put(type.getBytes(US_ASCII))
                .put(data);
        CRC32 checksum = new CRC32();
        checksum.update(chunk.array(), 4, 4 + data.length);
        png.writeBytes(chunk.putInt((int) checksum.getValue()).array());
    }

    private int width() {
        return modules.getWidth() + 2 * QUIET_ZONE;
    }

    private boolean dark(int x, int y) {
        return x >= 0 && y >= 0 && x < modules.getWidth() && y < modules.getHeight() && modules.get(x, y) == 1;
    }
}
