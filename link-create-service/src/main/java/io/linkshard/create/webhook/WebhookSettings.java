package io.linkshard.create.webhook;

import java.time.Duration;
import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * @param allowedNetworks private or loopback networks that receivers may be on
 * @param timeout for a whole request, from connecting to the end of the answer
 * @param retryFor how long a delivery is tried
 * @param maxBacklog events that may wait for one webhook. As many again are kept after they were given up.
 * @param retention how long a delivery stays in the log after it has ended
 */
@ConfigurationProperties("link.webhooks")
public record WebhookSettings(
        @DefaultValue List<String> allowedNetworks,
        @DefaultValue("15s") Duration timeout,
        @DefaultValue("3d") Duration retryFor,
        @DefaultValue("2000000") int maxBacklog,
        @DefaultValue("14d") Duration retention) {
    public WebhookSettings {
        if (timeout.toSeconds() < 1 || retryFor.toSeconds() < 1 || maxBacklog < 1 || retention.toSeconds() < 1) {
            throw new IllegalArgumentException(
                    "link.webhooks.timeout, retry-for and retention must be a second or more, and max-backlog positive");
        }
    }
}
