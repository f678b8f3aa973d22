package io.linkshard.system.link;

import static io.linkshard.system.link.Links.refusedField;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.zxing.BinaryBitmap;
import com.google.zxing.DecodeHintType;
import com.google.zxing.RGBLuminanceSource;
import com.google.zxing.common.HybridBinarizer;
import com.google.zxing.qrcode.QRCodeReader;
import io.linkshard.system.Http;
import io.linkshard.system.Response;
import io.linkshard.system.TestStack;
import io.linkshard.system.UsesShared;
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

@UsesShared
class QrIT {
    private final Http api = TestStack.shared().newWorkspace();

    @Test
    void bothFormatsDecodeToTheShortUrl() throws Exception {
        String url = "https://example.com/qr";
        for (String code : List.of(api.shorten(url), api.shorten(url, "code", "码".repeat(64)))) {
            String path = "/api/v1/links/" + Http.encode(code) + "/qr";
            Response png = api.get(path + "?size=333").expect(200);
            Response svg = api.get(path + "?format=svg").expect(200);
            BufferedImage image = ImageIO.read(new ByteArrayInputStream(png.bytes()));

            assertThat(png.header("Content-Type")).isEqualTo("image/png");
            assertThat(svg.header("Content-Type")).isEqualTo("image/svg+xml");
            assertThat(List.of(image.getWidth(), image.getHeight())).containsOnly(333);
            assertThat(List.of(decode(image), decode(draw(svg.bytes()))))
                    .containsOnly(api.link(code).path("shortUrl").asString());
        }
    }

    @Test
    void aSizeOrFormatThatCannotBeHadIsNamed() {
        String path = "/api/v1/links/" + api.shorten("https://example.com/qr", "code", "长".repeat(64)) + "/qr";

        assertThat(refusedField(api.get(path + "?size=64"))).isEqualTo("size");
        assertThat(refusedField(api.get(path + "?size=5000"))).isEqualTo("size");
        assertThat(refusedField(api.get(path + "?format=gif"))).isEqualTo("format");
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
