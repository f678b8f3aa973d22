package io.linkshard.create.link.qr;

import static java.util.Objects.requireNonNullElse;

import com.google.zxing.qrcode.decoder.ErrorCorrectionLevel;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.message.InvalidValueException;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A checked request for QR codes.
 *
 * @param size in pixels
 * @param color as RGB, as is {@code background}
 * @param margin in modules
 */
record QrStyle(
        boolean svg,
        int size,
        int color,
        int background,
        int margin,
        ErrorCorrectionLevel errorCorrection,
        @Nullable Logo logo,
        boolean track) {

    static final int BLACK = 0x000000;
    static final int WHITE = 0xFFFFFF;

    private static final int DEFAULT_SIZE = 512;
    private static final int MIN_SIZE = 64;
    private static final int MAX_SIZE = 4096;

    /** A picture with a logo takes three bytes a pixel, where one without takes a bit. */
    private static final int MAX_SIZE_WITH_LOGO = 2048;

    /** The border that the standard asks for. */
    private static final int QUIET_ZONE = 4;

    /** Out of 255. Scanners see grey, and print graders fail a symbol whose contrast is under about 40%. */
    private static final int MIN_CONTRAST = 102;

    /** @param workspaceLogo is asked only if the request wants a logo */
    static QrStyle of(Input<QrParameters> input, Supplier<Optional<Logo>> workspaceLogo) {
        QrParameters given = input.unchecked();
        Boolean svg = input.parse("format", given.format(), QrStyle::isSvg);
        Integer size = input.parse("size", given.size(), QrStyle::checkedSize);
        int color = requireNonNullElse(input.parse("color", given.color(), QrStyle::rgb), BLACK);
        int background = requireNonNullElse(input.parse("background", given.background(), QrStyle::rgb), WHITE);
        ErrorCorrectionLevel asked = input.parse("errorCorrection", given.errorCorrection(), QrStyle::level);
        input.valid();
        // Many scanners cannot read light on dark.
        if (grey(background) - grey(color) < MIN_CONTRAST) {
            throw ApiException.invalid("color", Message.of("link.qr-contrast"));
        }
        Logo logo = null;
        if (requireNonNullElse(given.logo(), false)) {
            if (asked == ErrorCorrectionLevel.L || asked == ErrorCorrectionLevel.M) {
                throw ApiException.invalid("errorCorrection", Message.of("link.qr-logo-correction"));
            }
            logo = workspaceLogo.get().orElseThrow(() -> ApiException.invalid("logo", Message.of("link.qr-no-logo")));
        }
        if (logo != null && !requireNonNullElse(svg, false) && size != null && size > MAX_SIZE_WITH_LOGO) {
            throw ApiException.invalid("size", Message.of("link.qr-logo-size", MAX_SIZE_WITH_LOGO));
        }
        return new QrStyle(
                requireNonNullElse(svg, false),
                requireNonNullElse(size, DEFAULT_SIZE),
                color,
                background,
                requireNonNullElse(given.margin(), QUIET_ZONE),
                requireNonNullElse(asked, logo == null ? ErrorCorrectionLevel.M : ErrorCorrectionLevel.H),
                logo,
                requireNonNullElse(given.track(), false));
    }

    /** About how much memory drawing one picture takes. */
    long heapBytes() {
        return svg ? 0 : (long) size * size * (logo == null ? 1 : 32) / 8;
    }

    String extension() {
        return svg ? ".svg" : ".png";
    }

    private static boolean isSvg(String format) {
        if (!format.matches("png|svg")) {
            throw new InvalidValueException(Message.of("link.qr-format"));
        }
        return format.equals("svg");
    }

    private static int checkedSize(int size) {
        if (size < MIN_SIZE || size > MAX_SIZE) {
            throw new InvalidValueException(Message.of("link.qr-size", MIN_SIZE, MAX_SIZE));
        }
        return size;
    }

    private static int rgb(String hex) {
        if (!hex.matches("#?\\p{XDigit}{6}")) {
            throw new InvalidValueException(Message.of("link.qr-color"));
        }
        return Integer.parseInt(hex.substring(hex.length() - 6), 16);
    }

    private static ErrorCorrectionLevel level(String letter) {
        if (!letter.matches("[LMQHlmqh]")) {
            throw new InvalidValueException(Message.of("link.qr-correction"));
        }
        return ErrorCorrectionLevel.valueOf(letter.toUpperCase(Locale.ROOT));
    }

    /** The luma of Rec. 601, which is what a camera gives a scanner. */
    private static int grey(int rgb) {
        return (299 * (rgb >> 16) + 587 * (rgb >> 8 & 0xFF) + 114 * (rgb & 0xFF)) / 1000;
    }
}
