package io.linkshard.redirect.visit;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** @param permanentMaxAge how long a browser may remember a 301 or 308, and so miss an edit and go uncounted */
@ConfigurationProperties("link.redirect")
record RedirectSettings(@DefaultValue("5m") Duration permanentMaxAge) {
    RedirectSettings {
        if (permanentMaxAge.isNegative()) {
            throw new IllegalArgumentException("link.redirect.permanent-max-age cannot be negative");
        }
    }
}
