package io.linkshard.create.link.qr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.zxing.BinaryBitmap;
import com.google.zxing.DecodeHintType;
import com.google.zxing.RGBLuminanceSource;
import com.google.zxing.common.HybridBinarizer;
import com.google.zxing.qrcode.QRCodeReader;
import io.linkshard.create.platform.input.Input;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Element;

class QrCodeTest {
    private static final String LONG_URL = "http://localhost:8080/" + "%E7%A0%81".repeat(64);
    private static final int RED = 0xFFCC0000;
    private static final Logo LOGO = Logo.ofUpload(Logo.encode(redSquare(1500)));

    @ParameterizedTest
    @ValueSource(
            strings = {
                "size=500",
                "size=500&color=1d4ed8&background=fef3c7&margin=2&errorCorrection=L",
                "size=500&color=%23000000&background=777777",
                "size=500&logo=true",
                "size=500&logo=true&errorCorrection=q&color=7c2d12&margin=1"
            })
    void bothFormatsDecodeToTheShortUrl(String query) throws Exception {
        for (String url : List.of("http://a.bc/d", "http://localhost:8080/Ab3xYz", LONG_URL)) {
            BufferedImage png = ImageIO.read(new ByteArrayInputStream(new QrCode(url, style(query)).file()));
            BufferedImage svg = draw(new QrCode(url, style(query + "&format=svg")).file());

            assertThat(List.of(png.getWidth(), png.getHeight())).containsOnly(500);
            for (BufferedImage image : List.of(png, svg)) {
                assertThat(decode(image)).isEqualTo(url);
                assertThat(image.getRGB(0, 0) & 0xFFFFFF).isEqualTo(style(query).background());
                assertThat(image.getRGB(image.getWidth() / 2, image.getWidth() / 2) == RED)
                        .isEqualTo(query.contains("logo"));
            }
        }
    }

    @Test
    void theLogoLeavesEverySizeOfSymbolReadable() throws Exception {
        Random random = new Random(20);
        StringBuilder url = new StringBuilder("http://a.bc/");
        while (url.length() < 400) {
            for (String level : List.of("Q", "H")) {
                byte[] svg = new QrCode(url.toString(), style("format=svg&logo=true&errorCorrection=" + level)).file();
                assertThat(decode(draw(svg))).isEqualTo(url.toString());
            }
            random.ints(1 + url.length() / 8, 'a', 'z').forEach(url::appendCodePoint);
        }
    }

    @Test
    void aTrackedCodeIsMarked() throws Exception {
        assertThat(decode(draw(new QrCode("http://a.bc/d", style("format=svg&track=true")).file())))
                .isEqualTo("http://a.bc/d?_qr");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        size=64                           | size must be 101 pixels or more
        size=5000                         | size must be from 64 to 4096 pixels
        color=ffff00                      | color must be much darker
        color=ffffff&background=000000    | color must be much darker
        color=cc0000&background=008800    | color must be much darker
        background=fff                    | background must be six hex digits
        logo=true&errorCorrection=L       | errorCorrection must be Q or H
        logo=true&size=4000               | size must be at most 2048
        """)
    void whatWouldNotScanIsRefused(String query, String message) {
        assertThatThrownBy(() -> new QrCode(LONG_URL, style(query)).file()).hasMessageStartingWith(message);
    }

    @Test
    void onlyAPictureOfAFairSizeIsALogo() {
        byte[] huge = Logo.encode(new BufferedImage(5000, 1, BufferedImage.TYPE_BYTE_BINARY));
        for (byte[] file : List.of(new byte[0], new byte[] {-1, -40, 0}, new byte[] {'<', 's', 'v', 'g'}, huge)) {
            assertThatThrownBy(() -> Logo.ofUpload(file)).hasMessageContaining("must be a PNG or JPEG");
        }
    }

    private static QrStyle style(String query) {
        Map<String, String> values = new HashMap<>();
        Stream.of(query.replace("%23", "#").split("&"))
                .map(pair -> pair.split("="))
                .forEach(pair -> values.put(pair[0], pair[1]));
        return QrStyle.of(Input.ofText(values, QrParameters.class), () -> Optional.of(LOGO));
    }

    private static BufferedImage redSquare(int side) {
        BufferedImage image = new BufferedImage(side, side, BufferedImage.TYPE_INT_RGB);
        Graphics2D canvas = image.createGraphics();
        canvas.setColor(new Color(RED));
        canvas.fillRect(0, 0, side, side);
        return image;
    }

    private static String decode(BufferedImage image) throws Exception {
        int size = image.getWidth();
        var source = new RGBLuminanceSource(size, size, image.getRGB(0, 0, size, size, null, 0, size));
        return new QRCodeReader()
                .decode(new BinaryBitmap(new HybridBinarizer(source)), Map.of(DecodeHintType.PURE_BARCODE, true))
                .getText();
    }

    /** Paints the background, the path, which is made of bars one unit high, and the logo, at four pixels a unit. */
    private static BufferedImage draw(byte[] svg) throws Exception {
        Element root = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(svg))
                .getDocumentElement();
        int units = Integer.parseInt(root.getAttribute("viewBox").split(" ")[2]);
        BufferedImage image = new BufferedImage(4 * units, 4 * units, BufferedImage.TYPE_INT_RGB);
        Graphics2D canvas = image.createGraphics();
        canvas.setColor(Color.decode(child(root, "rect").getAttribute("fill").replaceFirst("^#fff$", "#ffffff")));
        canvas.fillRect(0, 0, 4 * units, 4 * units);
        Element path = child(root, "path");
        canvas.setColor(path.hasAttribute("fill") ? Color.decode(path.getAttribute("fill")) : Color.BLACK);
        Matcher bar = Pattern.compile("M(\\d+) (\\d+)h(\\d+)v1h-\\3z").matcher(path.getAttribute("d"));
        while (bar.find()) {
            canvas.fillRect(pixels(bar.group(1)), pixels(bar.group(2)), pixels(bar.group(3)), 4);
        }
        Element logo = child(root, "image");
        if (logo != null) {
            byte[] png =
                    Base64.getDecoder().decode(logo.getAttribute("xlink:href").split(",")[1]);
            canvas.drawImage(
                    ImageIO.read(new ByteArrayInputStream(png)),
                    pixels(logo.getAttribute("x")),
                    pixels(logo.getAttribute("y")),
                    pixels(logo.getAttribute("width")),
                    pixels(logo.getAttribute("height")),
                    null);
        }
        return image;
    }

    private static Element child(Element root, String name) {
        return (Element) root.getElementsByTagName(name).item(0);
    }

    private static int pixels(String units) {
        return (int) (4 * Double.parseDouble(units));
    }
}
