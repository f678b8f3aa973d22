package io.linkshard.create.link.idempotency;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** @param keep how long a key is remembered, at least */
@ConfigurationProperties("link.idempotency")
record IdempotencySettings(@DefaultValue("24h") Duration keep) {
    IdempotencySettings {
        if (keep.toSeconds() < 1) {
            throw new IllegalArgumentException("link.idempotency.keep must be a second or more, such as 24h");
        }
    }
}
