package io.linkshard.redirect.upstream;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * @param timeout for one call, the wait for a connection included
 * @param maxResolves how many batches of cold links a node asks for at once
 * @param maxGrants how many batches of visits to limited links it asks for at once, and how many visits with a password
 * @param maxWaiting how many of either may wait their turn before visitors get 503
 */
@ConfigurationProperties("link.create")
record CreateServiceSettings(
        @DefaultValue("") String url,
        @DefaultValue("2s") Duration timeout,
        @DefaultValue("4") int maxResolves,
        @DefaultValue("16") int maxGrants,
        @DefaultValue("4096") int maxWaiting) {

    CreateServiceSettings {
        if (!url.matches("https?://[^\\s/?#]+(/[^\\s?#]*)?")) {
            throw new IllegalArgumentException(
                    "link.create.url (LINK_CREATE_URL) must be set, to a URL such as http://host:8081");
        }
        url = url.replaceAll("/+$", "");
        if (timeout.toMillis() < 1) {
            throw new IllegalArgumentException("link.create.timeout must be 1ms or more");
        }
        if (maxResolves < 1 || maxGrants < 1 || maxWaiting < 1) {
            throw new IllegalArgumentException(
                    "link.create.max-resolves, max-grants and max-waiting must each be 1 or more");
        }
    }
}
