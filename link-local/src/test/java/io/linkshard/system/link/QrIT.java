package io.linkshard.system.link;

import static io.linkshard.system.link.LinkSteps.refusedField;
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
import java.io.ByteArrayOutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

@UsesShared
class QrIT {
    private final Http api = TestStack.shared().newWorkspace();

    @Test
    void aLinksQrCodeHoldsItsShortUrl() throws Exception {
        String code = api.shorten("https://example.com/qr", "code", "码".repeat(64));
        String path = "/api/v1/links/" + Http.encode(code) + "/qr";

        Response png = api.get(path + "?size=333").expect(200);
        Response svg = api.get(path + "?format=svg").expect(200);

        BufferedImage image = ImageIO.read(new ByteArrayInputStream(png.bytes()));
        assertThat(png.header("Content-Type")).isEqualTo("image/png");
        assertThat(image.getWidth()).isEqualTo(333);
        assertThat(decode(image)).isEqualTo(api.link(code).path("shortUrl").asString());
        assertThat(svg.header("Content-Type")).isEqualTo("image/svg+xml");
        assertThat(svg.text()).startsWith("<svg");
        assertThat(refusedField(api.get(path + "?size=5000"))).isEqualTo("size");
        assertThat(refusedField(api.get(path + "?format=gif"))).isEqualTo("format");
    }

    @Test
    void aZipHoldsATrackedCodeWithTheLogoForEachLinkOfAFilter() throws Exception {
        String first =
                api.shorten("https://example.com/1", "tags", List.of("print"), "code", UUID.randomUUID() + "/Menu");
        api.shorten("https://example.com/2", "tags", List.of("print"), "code", first.replace("Menu", "menu"));
        api.shorten("https://example.com/3");
        String zip = "/api/v1/exports/qr-codes?tag=print&logo=true&track=true&color=1d4ed8";
        assertThat(refusedField(api.get(zip))).isEqualTo("logo");
        assertThat(refusedField(api.put("/api/v1/workspace/logo", "<svg/>"))).isEqualTo("body");
        ByteArrayOutputStream logo = new ByteArrayOutputStream();
        ImageIO.write(new BufferedImage(300, 200, BufferedImage.TYPE_INT_RGB), "jpeg", logo);
        api.put("/api/v1/workspace/logo", logo.toByteArray()).expect(204);

        Map<String, String> files = new HashMap<>();
        try (var in = new ZipInputStream(
                new ByteArrayInputStream(api.get(zip).expect(200).bytes()))) {
            for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
                BufferedImage image = ImageIO.read(new ByteArrayInputStream(in.readAllBytes()));
                assertThat(image.getRGB(256, 256)).as("the logo").isEqualTo(0xFF000000);
                files.put(entry.getName().toLowerCase(Locale.ROOT), decode(image));
            }
        }

        String url = api.link(first).path("shortUrl").asString();
        assertThat(files.values()).containsExactlyInAnyOrder(url + "?_qr", url.replace("Menu", "menu") + "?_qr");
        assertThat(files.keySet()).noneMatch(name -> name.contains("/"));
        assertThat(refusedField(api.get(zip + "&gruop=x"))).isEqualTo("gruop");
    }

    @Test
    void anUnknownParameterIsIgnoredWithAWarning() {
        String path = "/api/v1/links/" + api.shorten("https://example.com/qr") + "/qr?size=100";

        assertThat(api.get(path + "&colour=ff0000").expect(200).header("Warning"))
                .isEqualTo("299 - \"Unknown parameter ignored: colour\"");
        assertThat(api.get(path + "&color=ff0000").expect(200).header("Warning"))
                .isNull();
    }

    private static String decode(BufferedImage image) throws Exception {
        int size = image.getWidth();
        var source = new RGBLuminanceSource(size, size, image.getRGB(0, 0, size, size, null, 0, size));
        return new QRCodeReader()
                .decode(new BinaryBitmap(new HybridBinarizer(source)), Map.of(DecodeHintType.PURE_BARCODE, true))
                .getText();
    }
}
