package io.linkshard.create.link.search;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * When a search stops with what it has and returns a cursor.
 *
 * @param scanBudget about the most links that one request looks at
 * @param timeBudget after this, it starts on no more of them
 */
@ConfigurationProperties("link.search")
record SearchSettings(
        @DefaultValue("100000") int scanBudget,
        @DefaultValue("2s") Duration timeBudget) {
    SearchSettings {
        if (scanBudget < 1000 || timeBudget.toMillis() < 1) {
            throw new IllegalArgumentException(
                    "link.search.scan-budget must be 1000 or more, and link.search.time-budget above zero");
        }
    }
}
