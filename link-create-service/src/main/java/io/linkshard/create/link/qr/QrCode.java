package io.linkshard.create.link.qr;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.zxing.WriterException;
import com.google.zxing.qrcode.encoder.ByteMatrix;
import com.google.zxing.qrcode.encoder.Encoder;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.util.Base64;

/** Draws a short URL as a QR code. */
final class QrCode {

    private final QrStyle style;
    private final ByteMatrix modules;

    /** The side of the square in the middle that is cleared for the logo, in modules. */
    private final int hole;

    QrCode(String shortUrl, QrStyle style) {
        this.style = style;
        try {
            modules = Encoder.encode(style.track() ? shortUrl + "?_qr" : shortUrl, style.errorCorrection())
                    .getMatrix();
        } catch (WriterException e) {
            throw ApiException.invalid("errorCorrection", Message.of("link.qr-too-long"));
        }
        // Odd, like the symbol's own side. It covers under 9% of the symbol, and level Q restores 25%.
        hole = style.logo() == null ? 0 : (modules.getWidth() / 4) | 1;
    }

    byte[] file() {
        return style.svg() ? svg().getBytes(UTF_8) : Logo.encode(image());
    }

    private String svg() {
        StringBuilder path = new StringBuilder();
        for (int y = 0; y < modules.getHeight(); y++) {
            int run = 0;
            for (int x = 0; x <= modules.getWidth(); x++) {
                if (dark(x, y)) {
                    run++;
                } else if (run > 0) {
                    path.append("M" + (x - run + style.margin()) + " " + (y + style.margin()) + "h" + run + "v1h-" + run
                            + "z");
                    run = 0;
                }
            }
        }
        String background = style.background() == QrStyle.WHITE ? "#fff" : "#%06x".formatted(style.background());
        String fill = style.color() == QrStyle.BLACK ? "" : " fill=\"#%06x\"".formatted(style.color());
        return "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"" + style.size() + "\" height=\"" + style.size()
                + "\" viewBox=\"0 0 "
                + width() + " " + width() + "\" shape-rendering=\"crispEdges\">"
                + "<rect width=\"100%\" height=\"100%\" fill=\"" + background + "\"/><path d=\"" + path + "\"" + fill
                + "/>"
                + svgLogo() + "</svg>\n";
    }

    /** By xlink, which print software reads too. */
    private String svgLogo() {
        Logo logo = style.logo();
        if (logo == null) {
            return "";
        }
        double corner = (width() - (hole - 1)) / 2.0;
        return "<image xmlns:xlink=\"http://www.w3.org/1999/xlink\" x=\"" + corner + "\" y=\"" + corner + "\" width=\""
                + (hole - 1) + "\" height=\"" + (hole - 1) + "\" xlink:href=\"data:image/png;base64,"
                + Base64.getEncoder().encodeToString(logo.png()) + "\"/>";
    }

    /** Every module is a whole number of pixels, and the border takes up the rest. */
    private BufferedImage image() {
        int size = style.size();
        Logo logo = style.logo();
        if (size < width()) {
            throw ApiException.invalid("size", Message.of("link.qr-too-small", width()));
        }
        int scale = size / width();
        int border = (size - modules.getWidth() * scale) / 2;
        int[] colors = {style.color(), style.background()};
        var palette = new IndexColorModel(1, 2, colors, 0, false, -1, DataBuffer.TYPE_BYTE);
        BufferedImage image = new BufferedImage(size, size, BufferedImage.TYPE_BYTE_BINARY, palette);
        int[] row = new int[size];
        for (int y = 0; y < size; y++) {
            for (int x = 0; x < size; x++) {
                row[x] = dark(Math.floorDiv(x - border, scale), Math.floorDiv(y - border, scale)) ? 0 : 1;
            }
            image.getRaster().setPixels(0, y, size, 1, row);
        }
        return logo == null ? image : withLogo(image, logo.fit((hole - 1) * scale));
    }

    private static BufferedImage withLogo(BufferedImage code, BufferedImage logo) {
        int size = code.getWidth();
        BufferedImage image = new BufferedImage(size, size, BufferedImage.TYPE_3BYTE_BGR);
        Graphics2D canvas = image.createGraphics();
        canvas.drawImage(code, 0, 0, null);
        canvas.drawImage(logo, (size - logo.getWidth()) / 2, (size - logo.getHeight()) / 2, null);
        canvas.dispose();
        return image;
    }

    private int width() {
        return modules.getWidth() + 2 * style.margin();
    }

    private boolean dark(int x, int y) {
        int side = modules.getWidth();
        boolean inHole = 2 * Math.max(Math.abs(x - side / 2), Math.abs(y - side / 2)) < hole;
        return x >= 0 && y >= 0 && x < side && y < side && !inHole && modules.get(x, y) == 1;
    }
}
