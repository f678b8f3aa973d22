package io.linkshard.create.analytics.ingest;

import io.linkshard.common.click.ClickTopic;
import io.linkshard.common.code.Shards;
import io.linkshard.create.analytics.store.ClickObserver;
import io.linkshard.create.platform.mysql.MysqlStartup;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.PeriodicTask;
import io.linkshard.create.platform.runtime.ServiceRole;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.springframework.context.SmartLifecycle;
import org.springframework.kafka.core.ConsumerFactory;
import org.springframework.kafka.core.DefaultKafkaConsumerFactory;
import org.springframework.stereotype.Component;

/** Starts the listeners in the background once the topics and tables exist, and resumes paused partitions whose MySQL server is up. */
@Component
@InRole(ServiceRole.ANALYTICS)
final class ClickConsumer implements SmartLifecycle {
    private final ClickTopicAdmin topics;
    private final BacklogMonitor backlog;
    private final MysqlStartup storage;
    private final Servers servers;
    private final ClickListener listener;
    private final ConsumerThreads threads;
    private final Set<TopicPartition> paused = new HashSet<>();
    private final PeriodicTask supervisor = new PeriodicTask("click-consumer", this::supervise);
    private final PeriodicTask resumer = new PeriodicTask("click-resume", this::resume);
    private boolean topicsExist;
    private volatile boolean running;

    ClickConsumer(
            ClickTopic topic,
            AnalyticsSettings settings,
            ConsumerFactory<?, ?> defaults,
            ClickTopicAdmin topics,
            BacklogMonitor backlog,
            MysqlStartup storage,
            Servers servers,
            ClickEventParser parser,
            ClickObserver observer,
            DeadLetterPublisher deadLetters,
            ConsumerMetrics metrics,
            Clock clock) {
        this.topics = topics;
        this.backlog = backlog;
        this.storage = storage;
        this.servers = servers;
        listener = new ClickListener(parser::read, servers, observer, deadLetters::send, metrics, clock, this::pause);
        threads = new ConsumerThreads(
                consumers(defaults),
                topic.topic(),
                topic.consumerGroup(),
                settings.consumers(),
                listener::storeHeld,
                listener);
    }

    /** The operator's {@code spring.kafka.*} settings may change the tuning, and not what counting depends on. */
    private static ConsumerFactory<byte[], byte[]> consumers(ConsumerFactory<?, ?> defaults) {
        Map<String, Object> config = new HashMap<>();
        // The shortest session that brokers allow by default: how long a killed consumer keeps its partitions.
        config.put(ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG, 6_000);
        config.put(ConsumerConfig.HEARTBEAT_INTERVAL_MS_CONFIG, 1_000);
        // A transaction costs much the same for one click as for a hundred, so wait for more.
        config.put(ConsumerConfig.FETCH_MIN_BYTES_CONFIG, 1 << 20);
        config.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 500);
        config.put(ConsumerConfig.FETCH_MAX_BYTES_CONFIG, 8 << 20);
        // In a backlog, a batch then comes from few shards, and so touches few links.
        config.put(ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG, 2 << 20);
        // The next fetch is sent when the last poll of this one starts, so large polls would make its records old.
        config.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 3_000);
        config.put(ConsumerConfig.MAX_POLL_INTERVAL_MS_CONFIG, 120_000);
        config.putAll(defaults.getConfigurationProperties());
        config.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
        config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
        config.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
        return new DefaultKafkaConsumerFactory<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    }

    private void supervise() {
        try {
            if (!topicsExist) {
                topics.ensure();
                topicsExist = true;
            }
            if (storage.awaitReady(Duration.ofSeconds(2))) {
                keepRunning();
            }
            backlog.measure();
        } catch (KafkaException e) {
            topicsExist = false;
            throw e;
        }
    }

    private synchronized void keepRunning() {
        if (running) {
            threads.ensureRunning();
        }
    }

    private void pause(TopicPartition partition) {
        synchronized (paused) {
            threads.pause(partition);
            paused.add(partition);
        }
    }

    private void resume() {
        synchronized (paused) {
            for (TopicPartition partition : List.copyOf(paused)) {
                if (servers.of(partition.partition() % Shards.COUNT).up()) {
                    threads.resume(partition);
                    paused.remove(partition);
                }
            }
        }
    }

    @Override
    public void start() {
        running = true;
        supervisor.start(Duration.ofSeconds(2));
        resumer.start(Duration.ofSeconds(1));
    }

    @Override
    public synchronized void stop() {
        running = false;
        supervisor.close();
        resumer.close();
        threads.stop();
        listener.close();
    }

    @Override
    public boolean isRunning() {
        return running;
    }
}
