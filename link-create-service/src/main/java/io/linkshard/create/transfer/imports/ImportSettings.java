package io.linkshard.create.transfer.imports;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/**
 * @param maxSize of a file, and of a workbook or a gzip file once unpacked
 * @param retention how long the rows and the result of a finished import are kept
 * @param workers how many imports are worked on at the same moment
 */
@ConfigurationProperties("link.imports")
record ImportSettings(
        @DefaultValue("5000000") int maxRows,
        @DefaultValue("1GB") DataSize maxSize,
        @DefaultValue("7d") Duration retention,
        @DefaultValue("2") int workers) {

    ImportSettings {
        if (maxRows < 1 || maxSize.toKilobytes() < 1 || retention.toSeconds() < 1 || workers < 1) {
            throw new IllegalArgumentException(
                    "link.imports.max-rows, max-size (such as 1GB), retention (such as 7d) and workers must be positive");
        }
    }
}
