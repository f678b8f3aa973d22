package io.linkshard.create.analytics.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.TimestampType;
import org.junit.jupiter.api.Test;

class HeldRecordsTest {
    private static final TopicPartition PARTITION = new TopicPartition("clicks", 0);
    private static final long NOW = 1_000_000;

    private final HeldRecords held = new HeldRecords();

    @Test
    void aFewRecordsAreNeverHeld() {
        read(0, HeldRecords.BUSY - 1, NOW, 400);
        assertThat(held.isDue(NOW)).isTrue();
    }

    @Test
    void aConsumerThatIsBehindReadsOnUntilItHasCaughtUp() {
        read(0, HeldRecords.BUSY, NOW - 5000, 400);
        assertThat(held.isDue(NOW)).isFalse();
        assertThat(held.isDue(NOW + HeldRecords.MAX_MILLIS)).isTrue();
        read(HeldRecords.BUSY, 1, NOW, 400);
        assertThat(held.isDue(NOW)).isTrue();
    }

    @Test
    void largeRecordsAreNotHeld() {
        read(0, 2000, NOW, 9000);
        assertThat(held.isDue(NOW)).isTrue();
    }

    @Test
    void aPartitionThatIsReadAgainIsCommittedOnlyAsFarAsThatReading() {
        read(100, 100, NOW, 400);
        read(50, 10, NOW, 400);
        assertThat(held.offsets).containsEntry(PARTITION, new HeldRecords.Offsets(50, 60));
    }

    private void read(int first, int count, long time, int bytes) {
        held.add(
                PARTITION,
                IntStream.range(first, first + count)
                        .mapToObj(offset -> new ConsumerRecord<>(
                                PARTITION.topic(),
                                0,
                                offset,
                                time,
                                TimestampType.CREATE_TIME,
                                0,
                                bytes,
                                new byte[0],
                                new byte[0],
                                new RecordHeaders(),
                                Optional.empty()))
                        .toList(),
                NOW);
    }
}
