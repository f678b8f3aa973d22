package io.linkshard.redirect.click;

import static java.util.Objects.requireNonNull;

import io.linkshard.common.click.ClickTopic;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.kafka.autoconfigure.KafkaConfigBuilder;
import org.springframework.boot.kafka.autoconfigure.KafkaProperties;
import org.springframework.kafka.core.DefaultKafkaProducerFactory;
import org.springframework.stereotype.Component;

/**
 * The Kafka producer, which exists only while Kafka answers. A producer that merely names a missing topic makes many
 * brokers create it, with the wrong partitions; so one is made only after the topic has been seen, and is thrown away
 * when Kafka stops answering.
 */
@Component
final class ClickProducer {
    private static final int CONNECT_MILLIS = 5000;

    private final String topic;
    private final Map<String, Object> adminSettings;
    private final DefaultKafkaProducerFactory<byte[], byte[]> factory;
    private @Nullable Admin admin;
    private volatile @Nullable Producer<byte[], byte[]> producer;
    private volatile boolean responsive;

    ClickProducer(ClickTopic topic, KafkaProperties kafka, MeterRegistry meters) {
        if (String.join("", kafka.getBootstrapServers()).isBlank()) {
            throw new IllegalArgumentException(
                    "link.kafka.bootstrap-servers (LINK_KAFKA_BOOTSTRAP_SERVERS) must be set, such as to host:9092");
        }
        this.topic = topic.topic();
        adminSettings = KafkaConfigBuilder.of(kafka).admin().build();
        factory = new DefaultKafkaProducerFactory<>(
                KafkaConfigBuilder.of(kafka).producer().build(), new ByteArraySerializer(), new ByteArraySerializer());
        factory.setPhysicalCloseTimeout(0);
        Gauge.builder("link.kafka.connected", () -> producer == null ? 0 : 1).register(meters);
    }

    /** Whether Kafka has lately answered in time, so that new clicks should go straight to it. */
    boolean isResponsive() {
        return responsive;
    }

    void setResponsive(boolean answersInTime) {
        responsive = answersInTime;
    }

    boolean connected() {
        return producer != null;
    }

    /** Blocks, for some seconds at most. */
    void connect() throws ExecutionException, InterruptedException {
        if (admin == null) {
            admin = Admin.create(adminSettings);
        }
        int partitions = admin.describeTopics(List.of(topic), new DescribeTopicsOptions().timeoutMs(CONNECT_MILLIS))
                .allTopicNames()
                .thenApply(
                        topics -> requireNonNull(topics.get(topic)).partitions().size())
                .get();
        if (partitions < ClickTopic.PARTITIONS) {
            throw new IllegalStateException(
                    "topic " + topic + " has " + partitions + " partitions, not " + ClickTopic.PARTITIONS);
        }
        admin.close(Duration.ZERO);
        admin = null;
        Producer<byte[], byte[]> fresh = factory.createProducer();
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(CONNECT_MILLIS);
        while (producer == null) {
            try {
                fresh.partitionsFor(topic);
                producer = fresh;
            } catch (org.apache.kafka.common.errors.TimeoutException e) {
                // Each call waits only as briefly as a send may.
                if (System.nanoTime() - deadline > 0) {
                    throw e;
                }
            }
        }
    }

    void disconnect() {
        responsive = false;
        producer = null;
        factory.reset();
    }

    InFlightBatch send(List<EncodedClick> encoded) {
        InFlightBatch sent = new InFlightBatch(encoded);
        Producer<byte[], byte[]> current = producer;
        if (current == null) {
            sent.fail(new IllegalStateException("not connected"));
        } else {
            sent.sendWith(current, topic);
        }
        return sent;
    }
}
