package io.linkshard.create.analytics.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.linkshard.common.click.ClickTopic;
import io.linkshard.create.platform.input.Text;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import jakarta.annotation.PreDestroy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.kafka.core.DefaultKafkaProducerFactory;
import org.springframework.kafka.core.KafkaTemplate;
import org.springframework.kafka.core.ProducerFactory;
import org.springframework.stereotype.Component;

/** Sets aside records that are not click events, unchanged, with headers that say why and from where. */
@Component
@InRole(ServiceRole.ANALYTICS)
final class DeadLetterPublisher {
    private static final Logger log = LoggerFactory.getLogger(DeadLetterPublisher.class);
    private static final int MAX_REASON = 300;

    private final String topic;
    private final ConsumerMetrics meters;
    private final DefaultKafkaProducerFactory<byte[], byte[]> producers;
    private final KafkaTemplate<byte[], byte[]> kafka;

    record DeadLetter(ConsumerRecord<byte[], byte[]> record, Throwable reason) {}

    DeadLetterPublisher(ClickTopic topic, ProducerFactory<?, ?> defaults, ConsumerMetrics meters) {
        this.topic = topic.deadLetters();
        this.meters = meters;
        Map<String, Object> config = new HashMap<>(defaults.getConfigurationProperties());
        config.put(ProducerConfig.MAX_BLOCK_MS_CONFIG, 5_000);
        config.put(ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG, 5_000);
        config.put(ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, 10_000);
        config.put(ProducerConfig.MAX_REQUEST_SIZE_CONFIG, ClickTopicAdmin.MAX_DEAD_LETTER);
        producers = new DefaultKafkaProducerFactory<>(config, new ByteArraySerializer(), new ByteArraySerializer());
        kafka = new KafkaTemplate<>(producers);
    }

    /** Returns once Kafka has them all. */
    void send(List<DeadLetter> letters) {
        if (letters.isEmpty()) {
            return;
        }
        letters.stream().map(letter -> kafka.send(toRecord(letter))).toList().forEach(CompletableFuture::join);
        meters.deadLettered(letters.size());
        log.warn(
                "Moved {} unreadable records to {}, the first from {}",
                letters.size(),
                topic,
                origin(letters.get(0).record()));
    }

    private ProducerRecord<byte[], byte[]> toRecord(DeadLetter letter) {
        ConsumerRecord<byte[], byte[]> bad = letter.record();
        var record = new ProducerRecord<>(topic, bad.partition() % ClickTopic.PARTITIONS, bad.key(), bad.value());
        String reason = requireNonNullElse(
                letter.reason().getMessage(),
                letter.reason() instanceof StackOverflowError
                        ? "Reading it overflowed the stack"
                        : "A required value is null");
        record.headers()
                .add("reason", Text.abbreviate(reason, MAX_REASON).getBytes(UTF_8))
                .add("origin", origin(bad).getBytes(UTF_8));
        return record;
    }

    static String origin(ConsumerRecord<?, ?> record) {
        return record.topic() + "-" + record.partition() + "@" + record.offset();
    }

    @PreDestroy
    void close() {
        producers.destroy();
    }
}
