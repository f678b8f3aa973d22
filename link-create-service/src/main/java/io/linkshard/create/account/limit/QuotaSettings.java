package io.linkshard.create.account.limit;

import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;

/** @param linksPerMonth for a workspace that has no quota of its own; null for no limit */
@ConfigurationProperties("link.quota")
record QuotaSettings(@Nullable Long linksPerMonth) {
    QuotaSettings {
        if (linksPerMonth != null && linksPerMonth < 0) {
            throw new IllegalArgumentException("link.quota.links-per-month must not be negative");
        }
    }
}
