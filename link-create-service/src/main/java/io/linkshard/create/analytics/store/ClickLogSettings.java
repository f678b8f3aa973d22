package io.linkshard.create.analytics.store;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * @param clickRetention how long visits stay in the click log
 * @param maxFilteredVisits the most visits that a filtered report or list may have to look at in MySQL
 * @param sqlView whether each server gets the view {@code clicks}
 */
@ConfigurationProperties("link.analytics")
public record ClickLogSettings(
        @DefaultValue("90d") Duration clickRetention,
        @DefaultValue("5000000") long maxFilteredVisits,
        @DefaultValue("false") boolean sqlView) {

    public ClickLogSettings {
        if (clickRetention.compareTo(Duration.ofDays(1)) < 0) {
            throw new IllegalArgumentException("link.analytics.click-retention must be 1d or more");
        }
        if (maxFilteredVisits < 1) {
            throw new IllegalArgumentException("link.analytics.max-filtered-visits must be 1 or more");
        }
    }
}
