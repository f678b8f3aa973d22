package io.linkshard.bench;

import static org.awaitility.Awaitility.await;

import io.linkshard.common.code.Shards;
import io.linkshard.local.service.Service;
import io.linkshard.system.Metrics;
import io.linkshard.system.TestStack;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/** Waits for clicks on their way from a redirect node through Kafka to MySQL. */
final class ClickWaits {
    private static final Duration TIMEOUT = Duration.ofMinutes(30);

    private ClickWaits() {}

    /** Until a consumer has made the topic and the first redirect node has found it. */
    static void awaitTopic(TestStack stack) {
        await().atMost(TIMEOUT).until(() -> Metrics.of(stack.redirect()).value("link_kafka_connected") == 1);
    }

    /** Until Kafka has every click that the redirect nodes accepted. */
    static void awaitPublished(TestStack stack) {
        await().atMost(TIMEOUT).until(() -> sumOfNodes(stack, "link_clicks_waiting") == 0);
    }

    static long sumOfNodes(TestStack stack, String metric, String... labels) {
        return stack.services().stream()
                .filter(service -> service.kind() == Service.Kind.REDIRECT)
                .mapToLong(node -> (long) Metrics.of(node).value(metric, labels))
                .sum();
    }

    /** Until the consumer has committed the whole topic. */
    static void awaitConsumed(TestStack stack) throws InterruptedException, ExecutionException {
        awaitPublished(stack);
        try (Admin admin = stack.kafka().admin()) {
            Map<TopicPartition, OffsetSpec> latest = IntStream.range(0, Shards.COUNT)
                    .mapToObj(partition -> new TopicPartition(stack.topic(), partition))
                    .collect(Collectors.toMap(Function.identity(), partition -> OffsetSpec.latest()));
            long published = admin.listOffsets(latest).all().get().values().stream()
                    .mapToLong(end -> end.offset())
                    .sum();
            await().atMost(TIMEOUT)
                    .pollInterval(Duration.ofMillis(500))
                    .until(() -> committed(admin, stack) >= published);
        }
    }

    private static long committed(Admin admin, TestStack stack) throws InterruptedException, ExecutionException {
        return admin
                .listConsumerGroupOffsets(stack.topic() + ".analytics")
                .partitionsToOffsetAndMetadata()
                .get()
                .values()
                .stream()
                .mapToLong(OffsetAndMetadata::offset)
                .sum();
    }
}
