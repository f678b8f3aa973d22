package io.linkshard.create.link;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * @param defaultTtl how long a link lives that is made with no expiry; unset, for ever
 * @param groupCommit whether single creates that arrive together share a transaction
 */
@ConfigurationProperties("link")
public record LinkSettings(
        @Nullable Duration defaultTtl, @DefaultValue("true") boolean groupCommit) {

    public LinkSettings {
        if (defaultTtl != null && defaultTtl.toSeconds() < 1) {
            throw new IllegalArgumentException("link.default-ttl must be a second or more, such as 730d");
        }
    }
}
