package io.linkshard.redirect.visitor;

import io.linkshard.common.net.TrustedProxies;
import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * @param trustedProxies networks whose forwarding headers are trusted
 * @param clientAddressHeader in which they name the visitor's address
 */
@ConfigurationProperties("link")
record VisitorSettings(
        @DefaultValue List<String> trustedProxies,
        @DefaultValue(TrustedProxies.DEFAULT_HEADER) String clientAddressHeader,
        @DefaultValue Geo geo) {
    /**
     * @param countryHeader in which a trusted proxy names the visitor's country
     * @param database an MMDB file in place of the bundled one, for rules by country where there is no such header
     */
    record Geo(
            @DefaultValue("") String countryHeader,
            @DefaultValue("") String database) {
        Geo {
            if (!countryHeader.matches("[A-Za-z0-9_-]*")) {
                throw new IllegalArgumentException(
                        "link.geo.country-header must be a header's name, such as CF-IPCountry");
            }
        }
    }
}
