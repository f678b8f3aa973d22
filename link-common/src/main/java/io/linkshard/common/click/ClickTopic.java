package io.linkshard.common.click;

import io.linkshard.common.code.Shards;
import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The click topic. It has one partition a shard, and a click goes to the partition with its link's shard number, so
 * that a dead MySQL server stalls only its own clicks. The create service makes the topic.
 */
@ConfigurationProperties("link.kafka")
public record ClickTopic(
        @DefaultValue("linkshard.clicks") String topic,
        @DefaultValue("-1") short replicationFactor,
        @DefaultValue("7d") Duration retention) {
    public static final int PARTITIONS = Shards.COUNT;

    public ClickTopic {
        if (!topic.matches("[A-Za-z0-9._-]{1,200}")) {
            throw new IllegalArgumentException("link.kafka.topic may hold only letters, digits, '.', '_' and '-'");
        }
    }

    public String deadLetters() {
        return topic + ".dead";
    }

    public String consumerGroup() {
        return topic + ".analytics";
    }
}
