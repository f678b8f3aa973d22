package io.linkshard.create.analytics.ingest;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.linkshard.create.analytics.ingest.HeldRecords.ServerBatch;
import io.linkshard.create.analytics.store.ClickObserver;
import io.linkshard.create.analytics.store.ClickWriteStore;
import io.linkshard.create.analytics.store.ParsedClick;
import io.linkshard.create.platform.mysql.ReservedConnections;
import io.linkshard.create.platform.mysql.Server;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.problem.ApiException;
import java.time.Clock;
import java.time.Duration;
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
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.kafka.listener.BatchConsumerAwareMessageListener;

/**
 * Takes the records of one poll or of several: stores each MySQL server's part in parallel, then commits the offsets of the partitions
 * that are done. The others are rewound and handed to {@code pause}, so a server that is down holds up only its own
 * partitions, and no failure of storage ever skips or dead-letters a click. Rewinding is always safe, since {@link
 * ClickWriteStore} recognises a repeat.
 */
final class ClickListener implements BatchConsumerAwareMessageListener<byte[], byte[]>, AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(ClickListener.class);
    private static final Duration COMMIT_TIMEOUT = Duration.ofSeconds(5);
    private static final int MAX_ORIGINS_LOGGED = 20;

    private final Function<byte[], ParsedClick> parser;
    private final Servers servers;
    private final ClickObserver observer;
    private final Consumer<List<DeadLetterPublisher.DeadLetter>> deadLetters;
    private final ConsumerMetrics metrics;
    private final Clock clock;
    private final Consumer<TopicPartition> pause;
    private final ExecutorService writers = Executors.newCachedThreadPool(ReservedConnections.threads("click-writer"));
    private final Set<String> failing = ConcurrentHashMap.newKeySet();

    @SuppressWarnings("ThreadLocalUsage") // records must not pass from one listener to another
    private final ThreadLocal<HeldRecords> held = ThreadLocal.withInitial(HeldRecords::new);

    ClickListener(
            Function<byte[], ParsedClick> parser,
            Servers servers,
            ClickObserver observer,
            Consumer<List<DeadLetterPublisher.DeadLetter>> deadLetters,
            ConsumerMetrics metrics,
            Clock clock,
            Consumer<TopicPartition> pause) {
        this.parser = parser;
        this.servers = servers;
        this.observer = observer;
        this.deadLetters = deadLetters;
        this.metrics = metrics;
        this.clock = clock;
        this.pause = pause;
    }

    @Override
    public void onMessage(
            List<ConsumerRecord<byte[], byte[]>> records,
            org.apache.kafka.clients.consumer.@Nullable Consumer<?, ?> kafka) {
        HeldRecords waiting = held.get();
        records.stream()
                .collect(Collectors.groupingBy(ClickListener::partition))
                .forEach((partition, some) -> {
                    waiting.add(partition, some, clock.millis());
                    read(partition, some, waiting);
                });
        if (waiting.isDue(clock.millis())) {
            storeHeld(requireNonNull(kafka));
        }
    }

    /** Also call it, on the consumer's thread, when a poll has brought nothing. */
    void storeHeld(org.apache.kafka.clients.consumer.Consumer<?, ?> consumer) {
        HeldRecords batch = held.get();
        if (batch.offsets.isEmpty()) {
            return;
        }
        held.remove();
        Set<TopicPartition> assigned = consumer.assignment();
        Set<TopicPartition> done = new HashSet<>(batch.offsets.keySet());
        done.retainAll(assigned);
        try {
            done.removeAll(store(batch.batches, assigned));
            batch.letters.removeIf(letter -> !done.contains(partition(letter.record())));
            setAside(batch.letters);
            Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
            done.forEach(partition -> offsets.put(
                    partition,
                    new OffsetAndMetadata(
                            requireNonNull(batch.offsets.get(partition)).next())));
            consumer.commitSync(offsets, COMMIT_TIMEOUT);
            logRecovery("Kafka");
        } catch (RuntimeException e) {
            done.clear();
            logFailure("Kafka", e);
        }
        batch.offsets.forEach((partition, offsets) -> {
            if (!done.contains(partition) && consumer.assignment().contains(partition)) {
                consumer.seek(partition, offsets.first());
                pause.accept(partition);
            }
        });
    }

    /** A letter that Kafka will not take must not hold up the clicks behind it. Its record stays in the click topic. */
    private void setAside(List<DeadLetterPublisher.DeadLetter> letters) {
        try {
            deadLetters.accept(letters);
        } catch (RuntimeException e) {
            metrics.skipped(letters.size());
            log.error(
                    "Skipped {} unreadable records, because the dead-letter topic did not take them: {}. They are at {}",
                    letters.size(),
                    e.toString(),
                    letters.stream()
                            .limit(MAX_ORIGINS_LOGGED)
                            .map(letter -> DeadLetterPublisher.origin(letter.record()))
                            .toList());
        }
    }

    private void read(TopicPartition partition, List<ConsumerRecord<byte[], byte[]>> records, HeldRecords into) {
        for (ConsumerRecord<byte[], byte[]> record : records) {
            ParsedClick click;
            try {
                click = parser.apply(record.value());
            } catch (RuntimeException | StackOverflowError e) {
                // A pattern can overflow the stack on a strange header, and would do so again at every retry.
                into.letters.add(new DeadLetterPublisher.DeadLetter(record, e));
                continue;
            }
            ServerBatch serverBatch =
                    into.batches.computeIfAbsent(servers.of(click.shard()), server -> new ServerBatch());
            serverBatch.clicks.add(click);
            serverBatch.partitions.add(partition);
            if (click.shard() == partition.partition()) {
                serverBatch.readUntil.put(click.shard(), Math.min(record.timestamp(), clock.millis()));
            }
        }
    }

    /** Returns the partitions that have clicks which may not have been stored. */
    private Set<TopicPartition> store(Map<Server, ServerBatch> serverBatches, Set<TopicPartition> assigned) {
        Set<Integer> assignedShards =
                assigned.stream().map(TopicPartition::partition).collect(Collectors.toSet());
        Map<Server, Future<?>> writes = new HashMap<>();
        serverBatches.forEach((server, serverBatch) -> {
            int homeShard = server.shards().stream()
                    .filter(assignedShards::contains)
                    .findFirst()
                    .orElse(server.shards().get(0));
            writes.put(
                    server,
                    writers.submit(() -> metrics.count(ClickWriteStore.store(
                            server, homeShard, serverBatch.clicks, serverBatch.readUntil, observer))));
        });
        Set<TopicPartition> unstored = new HashSet<>();
        serverBatches.forEach((server, serverBatch) -> {
            if (!awaitWrite(server, requireNonNull(writes.get(server)))) {
                unstored.addAll(serverBatch.partitions);
            }
        });
        return unstored;
    }

    /** Returns whether the write succeeded. Gives up as soon as its server is known to hang, which is well before the socket's timeout. */
    private boolean awaitWrite(Server server, Future<?> write) {
        String name = "MySQL server " + server.name();
        while (true) {
            try {
                write.get(200, TimeUnit.MILLISECONDS);
                logRecovery(name);
                return true;
            } catch (TimeoutException e) {
                if (!server.up()) {
                    logFailure(name, ApiException.unavailable());
                    return false;
                }
            } catch (ExecutionException e) {
                logFailure(name, requireNonNullElse(e.getCause(), e));
                return false;
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                return false;
            }
        }
    }

    private void logFailure(String what, Throwable cause) {
        if (failing.add(what)) {
            log.warn("Counting clicks failed at {}, and will be retried: {}", what, cause.toString());
            log.debug("The failure in full", cause);
        }
    }

    private void logRecovery(String what) {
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
