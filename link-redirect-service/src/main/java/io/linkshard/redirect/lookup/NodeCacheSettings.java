package io.linkshard.redirect.lookup;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/** @param size about how much heap the node's cached links may take */
@ConfigurationProperties("link.node-cache")
record NodeCacheSettings(@DefaultValue("64MB") DataSize size) {
    NodeCacheSettings {
        if (size.isNegative()) {
            throw new IllegalArgumentException("link.node-cache.size cannot be negative");
        }
    }
}
