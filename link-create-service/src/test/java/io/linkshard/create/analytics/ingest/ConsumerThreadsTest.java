package io.linkshard.create.analytics.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.MockConsumer;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.kafka.core.DefaultKafkaConsumerFactory;

class ConsumerThreadsTest {
    private static final TopicPartition PARTITION = new TopicPartition("clicks", 0);

    private final List<OneRecord> consumers = new CopyOnWriteArrayList<>();
    private final List<Consumer<?, ?>> deliveredBy = new CopyOnWriteArrayList<>();

    /** A topic with one record, whose offset nobody has committed. */
    private static final class OneRecord extends MockConsumer<byte[], byte[]> {
        OneRecord() {
            super("earliest");
        }

        @Override
        public void subscribe(Collection<String> topics, ConsumerRebalanceListener listener) {
            super.subscribe(topics, listener);
            updateBeginningOffsets(Map.of(PARTITION, 0L));
            schedulePollTask(() -> {
                rebalance(List.of(PARTITION));
                addRecord(new ConsumerRecord<>(PARTITION.topic(), 0, 0, null, new byte[1]));
            });
        }

        @Override
        public synchronized ConsumerRecords<byte[], byte[]> poll(Duration timeout) {
            LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
            return super.poll(timeout);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void whateverTheListenerThrowsANewConsumerReadsTheBatchAgain(boolean error) {
        var factory = new DefaultKafkaConsumerFactory<byte[], byte[]>(Map.of()) {
            @Override
            public Consumer<byte[], byte[]> createConsumer(
                    String group, String prefix, String suffix, Properties properties) {
                OneRecord consumer = new OneRecord();
                consumers.add(consumer);
                return consumer;
            }
        };
        ConsumerThreads threads =
                new ConsumerThreads(factory, PARTITION.topic(), "counting", 1, idle -> {}, (records, consumer) -> {
                    deliveredBy.add(consumer);
                    if (consumer != consumers.get(0)) {
                        return;
                    }
                    if (error) {
                        throw new InternalError("on purpose");
                    }
                    throw new IllegalStateException("on purpose");
                });
        try {
            await().atMost(Duration.ofSeconds(60)).until(() -> {
                threads.ensureRunning();
                return deliveredBy.size() >= 2;
            });
        } finally {
            threads.stop();
        }

        assertThat(deliveredBy.get(0)).isSameAs(consumers.get(0));
        assertThat(deliveredBy.get(1)).isNotSameAs(consumers.get(0));
    }
}
