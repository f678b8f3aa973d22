package io.linkshard.create.analytics.ingest;

import static java.util.Objects.requireNonNull;

import io.linkshard.common.click.ClickTopic;
import io.linkshard.common.code.Shards;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import jakarta.annotation.PreDestroy;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.kafka.core.KafkaAdmin;
import org.springframework.stereotype.Component;

/** Makes the two topics and reads the consumer group's backlog. */
@Component
@InRole(ServiceRole.ANALYTICS)
final class ClickTopicAdmin {
    /** Room for a record that the click topic took only because it was compressed. */
    static final int MAX_DEAD_LETTER = 16 << 20;

    private static final Logger log = LoggerFactory.getLogger(ClickTopicAdmin.class);
    private static final Duration DEAD_LETTER_RETENTION = Duration.ofDays(30);

    private final ClickTopic topic;
    private final Map<String, Object> config;
    private volatile @Nullable Admin admin;

    ClickTopicAdmin(ClickTopic topic, KafkaAdmin defaults) {
        this.topic = topic;
        config = new HashMap<>(defaults.getConfigurationProperties());
        config.put(AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG, 5_000);
        config.put(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, 5_000);
    }

    /** A topic that exists keeps its settings, and only gains the partitions that it lacks. */
    void ensure() {
        ensure(
                topic.topic(),
                Map.of(TopicConfig.RETENTION_MS_CONFIG, "" + topic.retention().toMillis()));
        try {
            ensure(
                    topic.deadLetters(),
                    Map.of(
                            TopicConfig.RETENTION_MS_CONFIG, "" + DEAD_LETTER_RETENTION.toMillis(),
                            TopicConfig.MAX_MESSAGE_BYTES_CONFIG, "" + MAX_DEAD_LETTER));
        } catch (KafkaException e) {
            log.warn("Cannot set up {}, so unreadable records may be skipped: {}", topic.deadLetters(), e.toString());
        }
    }

    /** By shard, the records that reached its partition before this call and have not been counted. */
    Map<Integer, Long> backlog() {
        Map<TopicPartition, Long> ends = offsets(OffsetSpec.latest());
        Map<TopicPartition, Long> starts = offsets(OffsetSpec.earliest());
        var committed =
                get(admin().listConsumerGroupOffsets(topic.consumerGroup()).partitionsToOffsetAndMetadata());
        Map<Integer, Long> backlog = new HashMap<>();
        ends.forEach((partition, end) -> {
            var done = committed.get(partition);
            long next = Math.max(starts.getOrDefault(partition, 0L), done == null ? 0 : done.offset());
            backlog.put(partition.partition(), Math.max(0, end - next));
        });
        return backlog;
    }

    private Map<TopicPartition, Long> offsets(OffsetSpec which) {
        Map<TopicPartition, OffsetSpec> request = new HashMap<>();
        Shards.all().forEach(shard -> request.put(new TopicPartition(topic.topic(), shard), which));
        Map<TopicPartition, Long> offsets = new HashMap<>();
        get(admin().listOffsets(request).all()).forEach((partition, info) -> offsets.put(partition, info.offset()));
        return offsets;
    }

    private void ensure(String name, Map<String, String> settings) {
        try {
            var found = get(admin().describeTopics(List.of(name)).allTopicNames());
            if (requireNonNull(found.get(name)).partitions().size() < ClickTopic.PARTITIONS) {
                get(admin().createPartitions(Map.of(name, NewPartitions.increaseTo(ClickTopic.PARTITIONS)))
                        .all());
            }
        } catch (UnknownTopicOrPartitionException absent) {
            create(new NewTopic(name, ClickTopic.PARTITIONS, topic.replicationFactor()).configs(settings));
        }
    }

    private void create(NewTopic wanted) {
        try {
            get(admin().createTopics(List.of(wanted)).all());
        } catch (TopicExistsException e) {
            // Another instance was quicker. If it was the broker, with too few partitions, backlog() will fail.
        }
    }

    /** Created on first use, because creating it fails while the brokers' names do not resolve. */
    private Admin admin() {
        Admin open = admin;
        if (open == null) {
            open = Admin.create(config);
            admin = open;
        }
        return open;
    }

    private static <T> T get(KafkaFuture<T> future) {
        try {
            return future.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof KafkaException known ? known : new KafkaException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new KafkaException(e);
        }
    }

    @PreDestroy
    void close() {
        Admin open = admin;
        if (open != null) {
            open.close(Duration.ZERO);
        }
    }
}
