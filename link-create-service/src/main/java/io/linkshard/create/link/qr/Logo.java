package io.linkshard.create.link.qr;

import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** A workspace's logo. It is drawn anew when it is uploaded, so nothing but pixels is ever stored or served. */
final class Logo {

    private static final int MAX_SIDE = 4096;
    private static final int KEPT_SIDE = 512;

    private final BufferedImage image;
    private final byte[] png;

    private Logo(BufferedImage image, byte[] png) {
        this.image = image;
        this.png = png;
    }

    /** @throws ApiException if the file is no PNG or JPEG of a size that can be taken */
    static Logo ofUpload(byte[] file) {
        BufferedImage read = read(file);
        BufferedImage kept = fit(read, Math.min(KEPT_SIDE, Math.max(read.getWidth(), read.getHeight())));
        return new Logo(kept, encode(kept));
    }

    static Logo ofStored(byte[] png) {
        return new Logo(read(png), png);
    }

    byte[] png() {
        return png;
    }

    /** Scaled so that its longer side has this many pixels. */
    BufferedImage fit(int side) {
        return fit(image, side);
    }

    static byte[] encode(BufferedImage image) {
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        // Left to itself, ImageIO would write through a temporary file.
        try (var stream = new MemoryCacheImageOutputStream(png)) {
            ImageIO.write(image, "png", stream);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return png.toByteArray();
    }

    /** In steps of at most a half, since interpolation skips pixels beyond that. */
    private static BufferedImage fit(BufferedImage image, int side) {
        int longer = Math.max(image.getWidth(), image.getHeight());
        int step = Math.max(side, longer / 2);
        BufferedImage scaled = new BufferedImage(
                Math.max(1, image.getWidth() * step / longer),
                Math.max(1, image.getHeight() * step / longer),
                BufferedImage.TYPE_INT_ARGB);
        Graphics2D canvas = scaled.createGraphics();
        canvas.setRenderingHint(RenderingHints.KEY_INTERPOLATION, RenderingHints.VALUE_INTERPOLATION_BILINEAR);
        canvas.drawImage(image, 0, 0, scaled.getWidth(), scaled.getHeight(), null);
        canvas.dispose();
        return step == side ? scaled : fit(scaled, side);
    }

    /** The size is read first, and a large picture only in part, so that a small file cannot fill the heap. */
    private static BufferedImage read(byte[] file) {
        ImageReader reader = ImageIO.getImageReadersByFormatName(
                        file.length > 0 && file[0] == (byte) 0xFF ? "jpeg" : "png")
                .next();
        try (ImageInputStream in = new MemoryCacheImageInputStream(new ByteArrayInputStream(file))) {
            reader.setInput(in, true, true);
            int longer = Math.max(reader.getWidth(0), reader.getHeight(0));
            if (longer <= MAX_SIDE) {
                ImageReadParam part = reader.getDefaultReadParam();
                int step = (longer - 1) / (2 * KEPT_SIDE) + 1;
                part.setSourceSubsampling(step, step, 0, 0);
                return reader.read(0, part);
            }
        } catch (IOException | RuntimeException e) {
            // The decoders throw all kinds of exception for a damaged file.
            throw notAnImage();
        } finally {
            reader.dispose();
        }
        throw notAnImage();
    }

    private static ApiException notAnImage() {
        return ApiException.invalid("body", Message.of("link.logo-not-an-image", MAX_SIDE));
    }
}
