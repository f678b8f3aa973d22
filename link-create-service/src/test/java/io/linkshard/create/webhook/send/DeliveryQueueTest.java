package io.linkshard.create.webhook.send;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.create.TestDatabase;
import io.linkshard.create.webhook.Delivery;
import io.linkshard.create.webhook.Payload;
import io.linkshard.create.webhook.Webhook;
import io.linkshard.create.webhook.WebhookSettings;
import io.linkshard.create.webhook.store.DeliveryLogStore;
import io.linkshard.create.webhook.store.DeliveryStore;
import io.linkshard.create.webhook.store.WebhookStore;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The queue in MySQL, its sender and its upkeep, with a receiver on loopback. */
class DeliveryQueueTest {
    private static final WebhookSettings SETTINGS = AddressGuardTest.allowing("127.0.0.1/32");

    private final WebhookStore store = TestDatabase.bean(WebhookStore.class);
    private final DeliveryStore queue = TestDatabase.bean(DeliveryStore.class);
    private final DeliveryLogStore log = TestDatabase.bean(DeliveryLogStore.class);
    private final WebhookMetrics metrics = new WebhookMetrics(new SimpleMeterRegistry());
    private final DeliverySender sender =
            new DeliverySender(store, queue, new AddressGuard(SETTINGS), SETTINGS, metrics, Clock.systemUTC());
    private final DeliveryUpkeepJob upkeep = new DeliveryUpkeepJob(store, log, SETTINGS, metrics, Clock.systemUTC());
    private final TestReceiver receiver = new TestReceiver();
    private final long id = store.change(() -> store.insert(
            TestDatabase.newId(),
            new Webhook.Options(
                    receiver.url(), Map.of("import.finished", 0L), null, null, null, 1, Webhook.Status.ACTIVE),
            "whsec_c2VjcmV0"));

    @AfterEach
    void stop() {
        sender.close();
        receiver.close();
    }

    @Test
    void aFailedDeliveryWaitsAndIsTriedAgainUnderItsId() {
        add(1, 1);
        receiver.handler = exchange -> TestReceiver.answer(exchange, 500, "坏了");
        sender.sendRound(id);

        Delivery failed = in(Delivery.State.PENDING).get(0);
        assertThat(requireNonNull(failed.lastAttempt()).answer()).isEqualTo("坏了");
        assertThat(failed.nextAttemptAt())
                .isAfter(requireNonNull(failed.lastAttempt()).time().plusMillis(1_999));

        receiver.handler = exchange -> TestReceiver.answer(exchange, 202, "");
        set("due_at = 0");
        sender.sendRound(id);

        assertThat(in(Delivery.State.DELIVERED)).map(Delivery::attempts).containsExactly(2);
        assertThat(receiver.ids).containsExactly("m0", "m0");
        assertThat(sender.sendRound(id)).isFalse();
    }

    @Test
    void retryAfterHoldsBackTheWholeWebhook() {
        add(1, 1);
        receiver.handler = exchange -> TestReceiver.answer(exchange, 429, "", "Retry-After", "3600");
        sender.sendRound(id);
        add(1, 1);

        assertThat(sender.sendRound(id)).isFalse();
        assertThat(store.due()).doesNotContain(id);
        assertThat(in(Delivery.State.PENDING).get(1).nextAttemptAt())
                .isAfter(Instant.now().plusSeconds(3_000));
        store.resume(id);
        assertThat(store.due()).contains(id);
    }

    @Test
    void aReceiverThatIsDownGetsOneRequestAtATime() {
        add(50, 1);
        receiver.handler = exchange -> TestReceiver.answer(exchange, 503, "");
        for (int round = 0; round < 4; round++) {
            store.resume(id);
            sender.sendRound(id);
        }

        assertThat(receiver.ids).hasSize(31);
        assertThat(webhook().pausedUntil()).isAfter(Instant.EPOCH);
    }

    @Test
    void goneSwitchesTheWebhookOff() {
        add(11, 1);
        receiver.handler = exchange -> TestReceiver.answer(exchange, 410, "");
        sender.sendRound(id);

        assertThat(webhook().options().status()).isEqualTo(Webhook.Status.GONE);
        assertThat(sender.sendRound(id)).isFalse();
        assertThat(in(Delivery.State.FAILED)).hasSize(10);
        assertThat(in(Delivery.State.PENDING)).hasSize(1);
    }

    @Test
    void whatADeadInstanceHadClaimedIsSentAfterItsLease() {
        add(2, 1);
        assertThat(queue.claim(id, 1, Duration.ofHours(1))).hasSize(1);
        assertThat(queue.claim(id, 1, Duration.ZERO)).hasSize(1);

        sender.sendRound(id);

        assertThat(receiver.ids).containsExactly("m1");
    }

    @Test
    void whatIsGivenUpAfterItsTimeCanBeSentAgain() {
        add(3, 1);
        set("give_up_at = 1");
        add(1, 1);
        upkeep.keepUp(webhook());
        assertThat(in(Delivery.State.FAILED)).hasSize(3);

        store.askToResend(id);
        upkeep.keepUp(webhook());
        sender.sendRound(id);

        assertThat(in(Delivery.State.DELIVERED)).hasSize(4);
        assertThat(webhook().resendUntil()).isNull();
    }

    @Test
    void beyondTheBoundTheOldestAreGivenUpAndThenRemoved() {
        add(7, 400);

        upkeep.keepUp(webhook());

        assertThat(in(Delivery.State.PENDING)).map(Delivery::messageId).containsExactly("m6", "m5");
        assertThat(in(Delivery.State.FAILED)).map(Delivery::messageId).containsExactly("m4", "m3");
    }

    @Test
    void theLogLosesWhatIsOldAndADeletedWebhookEverything() {
        add(2, 1);
        sender.sendRound(id);
        set("due_at = 1");
        add(1, 1);
        sender.sendRound(id);

        upkeep.keepUp(webhook());
        assertThat(in(Delivery.State.DELIVERED)).hasSize(1);

        store.markDeleted(id);
        TestDatabase.jdbc().update("UPDATE webhook SET deleted_at = 1 WHERE id = ?", id);
        upkeep.run(false);
        assertThat(in(Delivery.State.DELIVERED)).isEmpty();
        assertThat(store.all()).noneMatch(webhook -> webhook.id() == id);
    }

    private void add(int deliveries, int events) {
        queue.add(Map.of(
                id,
                IntStream.range(0, deliveries)
                        .mapToObj(i -> new Payload("m" + i, "batch", events, "{}".getBytes(UTF_8)))
                        .toList()));
    }

    private void set(String assignment) {
        TestDatabase.jdbc().update("UPDATE webhook_delivery SET " + assignment + " WHERE webhook_id = ?", id);
    }

    private Webhook webhook() {
        return store.find(id).orElseThrow();
    }

    private List<Delivery> in(Delivery.State state) {
        return log.before(id, List.of(state), Long.MAX_VALUE, 100);
    }
}
