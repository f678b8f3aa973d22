package io.linkshard.create.link.sync.cache;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * @param minCapacity links that each shard's filter has room for at least
 * @param rebuildEvery how often a filter is made anew, which sheds the links past retention
 */
@ConfigurationProperties("link.filter")
record FilterSettings(
        @DefaultValue("4096") long minCapacity,
        @DefaultValue("7d") Duration rebuildEvery) {

    FilterSettings {
        if (minCapacity < 16) {
            throw new IllegalArgumentException("link.filter.min-capacity must be 16 or more");
        }
    }
}
