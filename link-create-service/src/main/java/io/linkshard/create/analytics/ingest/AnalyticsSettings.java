package io.linkshard.create.analytics.ingest;

import io.linkshard.common.click.ClickTopic;
import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * @param consumers threads that read the topic in this instance
 * @param clickRetention how long visits stay in the click log
 */
@ConfigurationProperties("link.analytics")
record AnalyticsSettings(
        @DefaultValue("2") int consumers,
        @DefaultValue("90d") Duration clickRetention) {
    AnalyticsSettings {
        if (consumers < 1 || consumers > ClickTopic.PARTITIONS) {
            throw new IllegalArgumentException("link.analytics.consumers must be from 1 to " + ClickTopic.PARTITIONS);
        }
        if (clickRetention.compareTo(Duration.ofDays(1)) < 0) {
            throw new IllegalArgumentException("link.analytics.click-retention must be 1d or more");
        }
    }
}
