package io.linkshard.create.analytics.ingest;

import io.linkshard.common.click.ClickTopic;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** @param consumers threads that read the topic in this instance */
@ConfigurationProperties("link.analytics")
record AnalyticsSettings(@DefaultValue("2") int consumers) {
    AnalyticsSettings {
        if (consumers < 1 || consumers > ClickTopic.PARTITIONS) {
            throw new IllegalArgumentException("link.analytics.consumers must be from 1 to " + ClickTopic.PARTITIONS);
        }
    }
}
