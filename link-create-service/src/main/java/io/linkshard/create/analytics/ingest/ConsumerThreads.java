package io.linkshard.create.analytics.ingest;

import java.time.Duration;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.TopicPartition;
import org.springframework.kafka.core.ConsumerFactory;
import org.springframework.kafka.event.ListenerContainerIdleEvent;
import org.springframework.kafka.listener.BatchConsumerAwareMessageListener;
import org.springframework.kafka.listener.CommonContainerStoppingErrorHandler;
import org.springframework.kafka.listener.ConcurrentMessageListenerContainer;
import org.springframework.kafka.listener.ContainerProperties;

/**
 * The threads that poll Kafka. Whatever the listener throws stops them all, and {@link #ensureRunning} starts them again
 * from the committed offsets. So an unexpected failure neither ends counting nor skips a record.
 */
final class ConsumerThreads {
    private final ConcurrentMessageListenerContainer<byte[], byte[]> container;

    /**
     * @param listener must commit the offsets itself
     * @param onIdle runs on a consumer's thread after a poll that brought nothing
     */
    ConsumerThreads(
            ConsumerFactory<byte[], byte[]> consumers,
            String topic,
            String group,
            int count,
            java.util.function.Consumer<Consumer<?, ?>> onIdle,
            BatchConsumerAwareMessageListener<byte[], byte[]> listener) {
        ContainerProperties properties = new ContainerProperties(topic);
        properties.setGroupId(group);
        properties.setAckMode(ContainerProperties.AckMode.MANUAL);
        properties.setPollTimeout(1000);
        properties.setIdleEventInterval(500L);
        properties.setAuthExceptionRetryInterval(Duration.ofSeconds(10));
        properties.setMessageListener(listener);
        container = new ConcurrentMessageListenerContainer<>(consumers, properties);
        // The default handler tries a batch ten times, and then skips it.
        container.setCommonErrorHandler(new CommonContainerStoppingErrorHandler());
        container.setApplicationEventPublisher(event -> {
            if (event instanceof ListenerContainerIdleEvent idle) {
                onIdle.accept(idle.getConsumer());
            }
        });
        container.setConcurrency(count);
        container.setBeanName("clicks");
    }

    /** Starts the threads, or restarts them all if any has stopped. */
    void ensureRunning() {
        if (!container.isRunning() || !container.isInExpectedState()) {
            container.stop();
            container.start();
        }
    }

    void pause(TopicPartition partition) {
        container.pausePartition(partition);
    }

    void resume(TopicPartition partition) {
        container.resumePartition(partition);
    }

    void stop() {
        container.stop();
    }
}
