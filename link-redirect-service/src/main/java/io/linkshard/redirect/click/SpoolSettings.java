package io.linkshard.redirect.click;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/** @param drainTimeout how long a stopping node goes on sending its spool to a Kafka that answers */
@ConfigurationProperties("link.spool")
record SpoolSettings(
        @DefaultValue("spool") String dir,
        @DefaultValue("1GB") DataSize maxSize,
        @DefaultValue("10s") Duration drainTimeout) {

    SpoolSettings {
        if (maxSize.toBytes() < 1024) {
            throw new IllegalArgumentException("link.spool.max-size must be 1KB or more");
        }
    }
}
