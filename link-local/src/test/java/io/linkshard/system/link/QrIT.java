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
import java.util.Map;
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

    private static String decode(BufferedImage image) throws Exception {
        int size = image.getWidth();
        var source = new RGBLuminanceSource(size, size, image.getRGB(0, 0, size, size, null, 0, size));
        return new QRCodeReader()
                .decode(new BinaryBitmap(new HybridBinarizer(source)), Map.of(DecodeHintType.PURE_BARCODE, true))
                .getText();
    }
}
