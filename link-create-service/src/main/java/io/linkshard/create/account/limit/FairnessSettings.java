package io.linkshard.create.account.limit;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * What one workspace may have in progress on one instance.
 *
 * @param queries lists, searches, totals and reports
 * @param downloads exports and imports' results, which last as long as their clients take
 */
@ConfigurationProperties("link.fairness")
record FairnessSettings(
        @DefaultValue("2") int queries, @DefaultValue("4") int downloads) {
    FairnessSettings {
        if (queries < 1 || downloads < 1) {
            throw new IllegalArgumentException("link.fairness.queries and link.fairness.downloads must be 1 or more");
        }
    }
}
