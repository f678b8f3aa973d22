package io.linkshard.common.geo;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Where an address is. Each part is empty where it is not known.
 *
 * @param country an ISO 3166 code in upper case
 * @param city its name in English
 */
public record GeoLocation(String country, String city) {
    public static final GeoLocation UNKNOWN = new GeoLocation("", "");

    /** The text as a country code, or empty if it is none. Proxies write {@code XX} or {@code ZZ} for "unknown". */
    public static String countryCode(@Nullable String text) {
        if (text == null || text.length() != 2) {
            return "";
        }
        String code = text.toUpperCase(Locale.ROOT);
        return isLetter(code.charAt(0)) && isLetter(code.charAt(1)) && !code.equals("XX") && !code.equals("ZZ")
                ? code
                : "";
    }

    private static boolean isLetter(char c) {
        return c >= 'A' && c <= 'Z';
    }
}
