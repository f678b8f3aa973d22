package io.linkshard.create.analytics.ingest;

import io.linkshard.create.analytics.store.ParsedClick;
import io.linkshard.create.platform.mysql.Server;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/**
 * What one consumer thread has read and not yet stored. Storing costs for each shard and each link that a batch touches, so
 * under load the records of several polls are held for one transaction. A few records are never held.
 */
final class HeldRecords {
    static final int BUSY = 1000;
    static final int MAX_RECORDS = 24_000;

    /** A consumer that has caught up stores its records once the oldest has waited so long. One that is behind reads on for as long. */
    static final long MAX_MILLIS = 2000;

    /** With a record this young, the consumer has caught up. */
    private static final long FRESH_MILLIS = 1000;

    private static final long MAX_BYTES = 16 << 20;

    /** By partition. */
    final Map<TopicPartition, Offsets> offsets = new HashMap<>();

    final Map<Server, ServerBatch> batches = new HashMap<>();
    final List<DeadLetterPublisher.DeadLetter> letters = new ArrayList<>();
    private int records;
    private long bytes;
    private long firstReadAt;
    private long oldest = Long.MAX_VALUE;
    private long newest;

    /** @param next the one after the last */
    record Offsets(long first, long next) {}

    /** One server's part. */
    static final class ServerBatch {
        final List<ParsedClick> clicks = new ArrayList<>();
        final Set<TopicPartition> partitions = new HashSet<>();
        final Map<Integer, Long> readUntil = new HashMap<>();
    }

    /** After a rebalance, a partition may be read again from an earlier offset. */
    void add(TopicPartition partition, List<ConsumerRecord<byte[], byte[]>> read, long now) {
        offsets.merge(
                partition,
                new Offsets(read.get(0).offset(), read.get(read.size() - 1).offset() + 1),
                (held, more) -> new Offsets(Math.min(held.first(), more.first()), more.next()));
        firstReadAt = records == 0 ? now : firstReadAt;
        oldest = Math.min(oldest, read.get(0).timestamp());
        newest = Math.max(newest, read.get(read.size() - 1).timestamp());
        records += read.size();
        bytes += read.stream().mapToLong(ConsumerRecord::serializedValueSize).sum();
    }

    boolean isDue(long now) {
        return records < BUSY
                || records >= MAX_RECORDS
                || bytes >= MAX_BYTES
                || now - (now - newest < FRESH_MILLIS ? Math.min(oldest, firstReadAt) : firstReadAt) >= MAX_MILLIS;
    }
}
