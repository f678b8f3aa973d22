package io.linkshard.create.link.qr;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.zxing.BinaryBitmap;
import com.google.zxing.DecodeHintType;
import com.google.zxing.RGBLuminanceSource;
import com.google.zxing.common.HybridBinarizer;
import com.google.zxing.qrcode.QRCodeReader;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Element;

class QrCodeTest {
    private static final String LONG_URL = "http://localhost:8080/" + "%E7%A0%81".repeat(64);

    @Test
    void bothFormatsDecodeToTheShortUrl() throws Exception {
        for (String url : List.of("http://localhost:8080/Ab3xYz", LONG_URL)) {
            QrCode qr = new QrCode(url);
            BufferedImage image = ImageIO.read(new ByteArrayInputStream(qr.png(333)));

            assertThat(List.of(image.getWidth(), image.getHeight())).containsOnly(333);
            assertThat(List.of(decode(image), decode(draw(qr.svg(512).getBytes(UTF_8)))))
                    .containsOnly(url);
        }
    }

    @Test
    void aSizeThatCannotBeHadIsNamed() {
        assertThatThrownBy(() -> new QrCode(LONG_URL).png(64))
                .hasMessageMatching("size must be \\d+ pixels or more for a URL this long");
        assertThatThrownBy(() -> QrCode.size(5000)).hasMessage("size must be from 64 to 4096 pixels");
    }

    private static String decode(BufferedImage image) throws Exception {
        int size = image.getWidth();
        var source = new RGBLuminanceSource(size, size, image.getRGB(0, 0, size, size, null, 0, size));
        return new QRCodeReader()
                .decode(new BinaryBitmap(new HybridBinarizer(source)), Map.of(DecodeHintType.PURE_BARCODE, true))
                .getText();
    }

    /** Paints the path, which is made of bars one unit high, at four pixels a unit. */
    private static BufferedImage draw(byte[] svg) throws Exception {
        Element root = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(svg))
                .getDocumentElement();
        int size = 4 * Integer.parseInt(root.getAttribute("viewBox").split(" ")[2]);
        int[] pixels = new int[size * size];
        Arrays.fill(pixels, 0xffffff);
        Matcher bar = Pattern.compile("M(\\d+) (\\d+)h(\\d+)v1h-\\3z")
                .matcher(((Element) root.getLastChild()).getAttribute("d"));
        while (bar.find()) {
            for (int line = 0; line < 4; line++) {
                int start = (4 * Integer.parseInt(bar.group(2)) + line) * size + 4 * Integer.parseInt(bar.group(1));
                Arrays.fill(pixels, start, start + 4 * Integer.parseInt(bar.group(3)), 0);
            }
        }
        BufferedImage image = new BufferedImage(size, size, BufferedImage.TYPE_INT_RGB);
        image.setRGB(0, 0, size, size, pixels, 0, size);
        return image;
    }
}
