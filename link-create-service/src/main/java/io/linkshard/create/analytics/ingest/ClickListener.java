package io.linkshard.create.analytics.ingest;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.linkshard.create.platform.mysql.Server;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.runtime.Ticker;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.kafka.listener.BatchConsumerAwareMessageListener;

/**
 * Takes one poll's records: stores each MySQL server's share side by side, then commits the offsets of the partitions
 * that are done. The others are wound back and handed to {@code stall}, so a server that is down holds up only its own
 * partitions, and no failure of storage ever skips or dead-letters a click. Winding back is always safe, since {@link
 * ClickWriteStore} knows a repeat.
 */
final class ClickListener implements BatchConsumerAwareMessageListener<byte[], byte[]>, AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(ClickListener.class);
    private static final Duration COMMIT_TIMEOUT = Duration.ofSeconds(5);

    private final ClickEventParser reader;
    private final Servers servers;
    private final DeadLetterPublisher deadLetters;
    private final ConsumerMetrics meters;
    private final Clock clock;
    private final java.util.function.Consumer<TopicPartition> stall;
    private final ExecutorService writers = Executors.newCachedThreadPool(Ticker.daemons("click-writer"));
    private final Set<String> failing = ConcurrentHashMap.newKeySet();

    /** One server's part of a batch. */
    private static final class Share {
        final List<ParsedClick> clicks = new ArrayList<>();
        final Set<TopicPartition> partitions = new HashSet<>();
        final Map<Integer, Long> readUntil = new HashMap<>();
    }

    ClickListener(
            ClickEventParser reader,
            Servers servers,
            DeadLetterPublisher deadLetters,
            ConsumerMetrics meters,
            Clock clock,
            java.util.function.Consumer<TopicPartition> stall) {
        this.reader = reader;
        this.servers = servers;
        this.deadLetters = deadLetters;
        this.meters = meters;
        this.clock = clock;
        this.stall = stall;
    }

    @Override
    public void onMessage(List<ConsumerRecord<byte[], byte[]>> records, @Nullable Consumer<?, ?> kafka) {
        Consumer<?, ?> consumer = requireNonNull(kafka);
        Map<TopicPartition, List<ConsumerRecord<byte[], byte[]>>> batch =
                records.stream().collect(Collectors.groupingBy(ClickListener::partition));
        Set<TopicPartition> done = new HashSet<>(batch.keySet());
        try {
            List<DeadLetterPublisher.Letter> letters = new ArrayList<>();
            done.removeAll(store(read(batch, letters), consumer.assignment()));
            letters.removeIf(letter -> !done.contains(partition(letter.record())));
            deadLetters.send(letters);
            Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
            batch.forEach((partition, its) -> {
                if (done.contains(partition)) {
                    offsets.put(
                            partition,
                            new OffsetAndMetadata(its.get(its.size() - 1).offset() + 1));
                }
            });
            consumer.commitSync(offsets, COMMIT_TIMEOUT);
            recovered("Kafka");
        } catch (RuntimeException e) {
            done.clear();
            failed("Kafka", e);
        }
        batch.forEach((partition, its) -> {
            if (!done.contains(partition) && consumer.assignment().contains(partition)) {
                consumer.seek(partition, its.get(0).offset());
                stall.accept(partition);
            }
        });
    }

    private Map<Server, Share> read(
            Map<TopicPartition, List<ConsumerRecord<byte[], byte[]>>> batch, List<DeadLetterPublisher.Letter> letters) {
        Map<Server, Share> shares = new HashMap<>();
        batch.forEach((partition, records) -> {
            for (ConsumerRecord<byte[], byte[]> record : records) {
                ParsedClick click;
                try {
                    click = reader.read(record.value());
                } catch (RuntimeException e) {
                    letters.add(new DeadLetterPublisher.Letter(record, e));
                    continue;
                }
                Share share = shares.computeIfAbsent(servers.of(click.shard()), server -> new Share());
                share.clicks.add(click);
                share.partitions.add(partition);
                if (click.shard() == partition.partition()) {
                    share.readUntil.put(click.shard(), Math.min(record.timestamp(), clock.millis()));
                }
            }
        });
        return shares;
    }

    /** Returns the partitions that have clicks which may not have been stored. */
    private Set<TopicPartition> store(Map<Server, Share> shares, Set<TopicPartition> assigned) {
        Set<Integer> ours = assigned.stream().map(TopicPartition::partition).collect(Collectors.toSet());
        Map<Server, Future<?>> writes = new HashMap<>();
        shares.forEach((server, share) -> {
            int home = server.shards().stream()
                    .filter(ours::contains)
                    .findFirst()
                    .orElse(server.shards().get(0));
            writes.put(
                    server,
                    writers.submit(
                            () -> meters.count(ClickWriteStore.store(server, home, share.clicks, share.readUntil))));
        });
        Set<TopicPartition> unstored = new HashSet<>();
        shares.forEach((server, share) -> {
            if (!succeeds(server, requireNonNull(writes.get(server)))) {
                unstored.addAll(share.partitions);
            }
        });
        return unstored;
    }

    /** Gives up on a write as soon as its server is known to hang, which is well before the socket's timeout. */
    private boolean succeeds(Server server, Future<?> write) {
        String name = "MySQL server " + server.name();
        while (true) {
            try {
                write.get(200, TimeUnit.MILLISECONDS);
                recovered(name);
                return true;
            } catch (TimeoutException e) {
                if (!server.up()) {
                    failed(name, ApiException.unavailable());
                    return false;
                }
            } catch (ExecutionException e) {
                failed(name, requireNonNullElse(e.getCause(), e));
                return false;
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                return false;
            }
        }
    }

    private void failed(String what, Throwable cause) {
        if (failing.add(what)) {
            log.warn("Counting clicks failed at {}, and will be retried: {}", what, cause.toString());
            log.debug("The failure in full", cause);
        }
    }

    private void recovered(String what) {
        if (failing.remove(what)) {
            log.info("Counting clicks works again at {}", what);
        }
    }

    private static TopicPartition partition(ConsumerRecord<?, ?> record) {
        return new TopicPartition(record.topic(), record.partition());
    }

    @Override
    public void close() {
        writers.shutdown();
    }
}
