package io.linkshard.create.link.qr;

import static java.util.Objects.requireNonNullElse;

import com.google.zxing.WriterException;
import com.google.zxing.qrcode.decoder.ErrorCorrectionLevel;
import com.google.zxing.qrcode.encoder.ByteMatrix;
import com.google.zxing.qrcode.encoder.Encoder;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.jspecify.annotations.Nullable;

/** A short URL as a black-on-white QR code.  */
public final class QrCode {
    public static final int DEFAULT_SIZE = 512;

    private static final int MIN_SIZE = 64;
    private static final int MAX_SIZE = 4096;

    /** The white border that the standard asks for, in modules. */
    private static final int QUIET_ZONE = 4;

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
        // Left to itself, ImageIO would write through a temporary file.
        try (var stream = new MemoryCacheImageOutputStream(png)) {
            ImageIO.write(image(size), "png", stream);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return png.toByteArray();
    }

    private BufferedImage image(int size) {
        int scale = size / width();
        int border = (size - modules.getWidth() * scale) / 2;
        BufferedImage image = new BufferedImage(size, size, BufferedImage.TYPE_BYTE_BINARY);
        int[] row = new int[size];
        for (int y = 0; y < size; y++) {
            for (int x = 0; x < size; x++) {
                row[x] = dark(Math.floorDiv(x - border, scale), Math.floorDiv(y - border, scale)) ? 0 : 1;
            }
            image.getRaster().setPixels(0, y, size, 1, row);
        }
        return image;
    }

    private int width() {
        return modules.getWidth() + 2 * QUIET_ZONE;
    }

    private boolean dark(int x, int y) {
        return x >= 0 && y >= 0 && x < modules.getWidth() && y < modules.getHeight() && modules.get(x, y) == 1;
    }
}
