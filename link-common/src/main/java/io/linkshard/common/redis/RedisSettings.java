package io.linkshard.common.redis;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * @param url {@code redis://}, {@code rediss://} or {@code redis-sentinel://}; for a cluster, seeds joined by commas
 * @param caCertificate a PEM file to trust for TLS in place of the JVM's own certificate authorities
 * @param keyPrefix keeps installations that share a Redis apart
 */
@ConfigurationProperties("link.redis")
public record RedisSettings(
        @DefaultValue("") String url,
        @DefaultValue("false") boolean cluster,
        @DefaultValue("") String username,
        @DefaultValue("") String password,
        @DefaultValue("") String sentinelPassword,
        @DefaultValue("") String caCertificate,
        @DefaultValue("ls") String keyPrefix,
        @DefaultValue("500ms") Duration timeout) {

    public RedisSettings {
        if (!url.matches("rediss?(-sentinel)?://.+")) {
            throw new IllegalArgumentException(
                    "link.redis.url (LINK_REDIS_URL) must be set, to a URL such as redis://host:6379");
        }
        if (!keyPrefix.matches("[\\w.:-]+")) {
            throw new IllegalArgumentException("link.redis.key-prefix may hold only letters, digits and _ . : -");
        }
        if (!caCertificate.isEmpty() && !Files.isReadable(Path.of(caCertificate))) {
            throw new IllegalArgumentException("link.redis.ca-certificate: cannot read " + caCertificate);
        }
    }

    @Override
    public String toString() {
        return "RedisSettings";
    }
}
