package io.linkshard.create.analytics.store;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * @param maxFilteredVisits the most visits that a filtered report or list may have to look at
 * @param sqlView whether each server gets the view {@code clicks}
 */
@ConfigurationProperties("link.analytics")
record ClickLogSettings(
        @DefaultValue("5000000") long maxFilteredVisits,
        @DefaultValue("false") boolean sqlView) {

    ClickLogSettings {
        if (maxFilteredVisits < 1) {
            throw new IllegalArgumentException("link.analytics.max-filtered-visits must be 1 or more");
        }
    }
}
