package io.linkshard.create.analytics.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.TestDatabase;
import io.linkshard.create.analytics.store.ClickFilter;
import io.linkshard.create.analytics.store.ClickLogStore;
import io.linkshard.create.analytics.store.ClickObserver;
import io.linkshard.create.analytics.store.ParsedClick;
import io.linkshard.create.analytics.store.TestClicks;
import io.linkshard.create.platform.mysql.Servers;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.MockConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.junit.jupiter.api.Test;

class ClickListenerTest {
    private final long workspace = TestDatabase.newId();
    private final LinkKey link = TestClicks.newLink();
    private final TopicPartition partition = new TopicPartition("clicks", link.shard());
    private final MockConsumer<byte[], byte[]> kafka = new MockConsumer<>("earliest");
    private final List<DeadLetterPublisher.DeadLetter> deadLetters = new ArrayList<>();
    private final List<TopicPartition> paused = new ArrayList<>();
    private final SimpleMeterRegistry meters = new SimpleMeterRegistry();
    private Consumer<List<DeadLetterPublisher.DeadLetter>> deadLetterTopic = deadLetters::addAll;

    @Test
    void aDeadLetterThatKafkaRefusesHoldsUpNoClick() {
        deadLetterTopic = letters -> {
            throw new TopicAuthorizationException("clicks.dead");
        };

        deliver(List.of(
                () -> {
                    throw new IllegalArgumentException("not a click");
                },
                this::click));

        assertThat(stored()).isOne();
        assertThat(kafka.committed(Set.of(partition)).get(partition).offset()).isEqualTo(2);
        assertThat(paused).isEmpty();
        assertThat(meters.counter("link.clicks.consumed", "outcome", "skipped").count())
                .isOne();
    }

    @Test
    void aRecordThatOverflowsTheStackIsSetAsideAndItsNeighboursAreCounted() {
        deliver(List.of(
                this::click,
                () -> {
                    throw new StackOverflowError();
                },
                this::click));

        assertThat(deadLetters).map(letter -> letter.record().offset()).containsExactly(1L);
        assertThat(stored()).isEqualTo(2);
        assertThat(kafka.committed(Set.of(partition))).containsOnlyKeys(partition);
        assertThat(paused).isEmpty();
    }

    @Test
    void anErrorWhileWritingRewindsThePartitionAndCommitsNothing() {
        List<String> failingTags = new AbstractList<>() {
            @Override
            public String get(int index) {
                throw new InternalError("on purpose");
            }

            @Override
            public int size() {
                return 1;
            }
        };
        ParsedClick click = click();
        deliver(List.of(
                this::click,
                () -> new ParsedClick(
                        click.id(), click.time(), link, link.shard(), workspace, 0, failingTags, click.visit())));

        assertThat(stored()).isZero();
        assertThat(deadLetters).isEmpty();
        assertThat(kafka.committed(Set.of(partition))).isEmpty();
        assertThat(kafka.position(partition)).isZero();
        assertThat(paused).containsExactly(partition);
    }

    @Test
    void underLoadSeveralPollsShareATransactionAndNothingIsCommittedBeforeIt() {
        kafka.assign(List.of(partition));
        try (ClickListener listener = new ClickListener(
                value -> click(),
                TestDatabase.bean(Servers.class),
                ClickObserver.NONE,
                deadLetterTopic,
                new ConsumerMetrics(meters),
                Clock.fixed(Instant.now(), ZoneOffset.UTC),
                paused::add)) {
            for (int first : List.of(0, HeldRecords.BUSY)) {
                listener.onMessage(
                        IntStream.range(first, first + HeldRecords.BUSY)
                                .mapToObj(i -> new ConsumerRecord<>(
                                        partition.topic(), partition.partition(), i, new byte[0], new byte[0]))
                                .toList(),
                        kafka);
            }
            assertThat(stored()).isZero();
            assertThat(kafka.committed(Set.of(partition))).isEmpty();

            listener.storeHeld(kafka);
        }
        assertThat(meters.counter("link.clicks.consumed", "outcome", "stored").count())
                .isEqualTo(2 * HeldRecords.BUSY);
        assertThat(kafka.committed(Set.of(partition)).get(partition).offset()).isEqualTo(2 * HeldRecords.BUSY);
    }

    /** One batch, with a record for each of the parser's answers. */
    private void deliver(List<Supplier<ParsedClick>> parsed) {
        kafka.assign(List.of(partition));
        kafka.seek(partition, parsed.size());
        List<ConsumerRecord<byte[], byte[]>> records = IntStream.range(0, parsed.size())
                .mapToObj(i -> new ConsumerRecord<>(
                        partition.topic(), partition.partition(), i, new byte[0], new byte[] {(byte) i}))
                .toList();
        try (ClickListener listener = new ClickListener(
                value -> parsed.get(value[0]).get(),
                TestDatabase.bean(Servers.class),
                ClickObserver.NONE,
                deadLetterTopic,
                new ConsumerMetrics(meters),
                Clock.systemUTC(),
                paused::add)) {
            listener.onMessage(records, kafka);
        }
    }

    private ParsedClick click() {
        return TestClicks.click(workspace, link, TestClicks.START);
    }

    private int stored() {
        return TestDatabase.bean(ClickLogStore.class)
                .page(link, ClickFilter.CLICKS, null, 10)
                .items()
                .size();
    }
}
