package io.linkshard.create.redirectapi.grant;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** @param attempts the wrong passwords that one address may try on one link within {@code window} */
@ConfigurationProperties("link.password")
record GrantSettings(
        @DefaultValue("10") int attempts,
        @DefaultValue("15m") Duration window) {
    GrantSettings {
        if (attempts < 1) {
            throw new IllegalArgumentException("link.password.attempts must be 1 or more");
        }
        if (window.toSeconds() < 1) {
            throw new IllegalArgumentException("link.password.window must be 1s or more");
        }
    }
}
