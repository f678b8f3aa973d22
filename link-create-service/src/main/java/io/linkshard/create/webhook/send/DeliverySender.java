package io.linkshard.create.webhook.send;

import io.linkshard.create.platform.runtime.PeriodicTask;
import io.linkshard.create.webhook.Attempt;
import io.linkshard.create.webhook.Delivery;
import io.linkshard.create.webhook.EventType;
import io.linkshard.create.webhook.Webhook;
import io.linkshard.create.webhook.WebhookSettings;
import io.linkshard.create.webhook.store.DeliveryStore;
import io.linkshard.create.webhook.store.WebhookStore;
import java.net.InetAddress;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Sends a webhook's deliveries in rounds. No transaction or connection of MySQL is held while a receiver is called. */
@Component
public final class DeliverySender implements AutoCloseable {
    private static final int REQUESTS_PER_ROUND = 10;

    /** Beyond the timeout, how long claimed deliveries are left to an instance that may have died. */
    private static final Duration LEASE_MARGIN = Duration.ofSeconds(5);

    private static final int GONE = 410;
    private static final Logger log = LoggerFactory.getLogger(DeliverySender.class);

    private final WebhookStore webhooks;
    private final DeliveryStore deliveries;
    private final WebhookSettings settings;
    private final WebhookMetrics metrics;
    private final Clock clock;
    private final ReceiverClient client;
    private final ExecutorService requests = Executors.newCachedThreadPool(PeriodicTask.daemons("webhook-request"));

    DeliverySender(
            WebhookStore webhooks,
            DeliveryStore deliveries,
            AddressGuard guard,
            WebhookSettings settings,
            WebhookMetrics metrics,
            Clock clock) {
        this.webhooks = webhooks;
        this.deliveries = deliveries;
        this.settings = settings;
        this.metrics = metrics;
        this.clock = clock;
        client = new ReceiverClient(guard, InetAddress::getAllByName, settings.timeout(), clock);
    }

    /** Sends a few deliveries at once and records the answers. Returns false if there was nothing to send now. */
    public boolean sendRound(long webhookId) {
        Webhook webhook = webhooks.find(webhookId).orElse(null);
        if (webhook == null || !webhook.active() || webhook.pausedUntil().isAfter(clock.instant())) {
            return false;
        }
        int limit = webhook.failures() < RetrySchedule.ROUNDS_UNTIL_DOWN ? REQUESTS_PER_ROUND : 1;
        List<DeliveryStore.Pending> round =
                deliveries.claim(webhookId, limit, settings.timeout().plus(LEASE_MARGIN));
        if (round.isEmpty()) {
            return false;
        }
        List<CompletableFuture<ReceiverClient.Reply>> sent = round.stream()
                .map(delivery -> CompletableFuture.supplyAsync(
                        () -> client.post(
                                webhook.options().url(), webhook.secrets(clock.instant()), delivery.payload()),
                        requests))
                .toList();
        List<ReceiverClient.Reply> replies =
                sent.stream().map(CompletableFuture::join).toList();
        deliveries.record(IntStream.range(0, round.size())
                .mapToObj(i -> result(round.get(i), replies.get(i)))
                .toList());
        recordRound(webhook, replies);
        return true;
    }

    private DeliveryStore.Result result(DeliveryStore.Pending delivery, ReceiverClient.Reply reply) {
        Attempt attempt = reply.attempt();
        long now = clock.millis();
        metrics.attempted(attempt, delivery.payload().events());
        if (attempt.succeeded()) {
            return new DeliveryStore.Result(delivery.id(), Delivery.State.DELIVERED, now, attempt);
        }
        if (delivery.payload().type().equals(EventType.TEST)) {
            return new DeliveryStore.Result(delivery.id(), Delivery.State.FAILED, now, attempt);
        }
        if (isGone(reply) || now >= delivery.giveUpAt()) {
            metrics.gaveUp(delivery.payload().events());
            return new DeliveryStore.Result(delivery.id(), Delivery.State.FAILED, now, attempt);
        }
        Duration delay = RetrySchedule.afterAttempt(
                delivery.attempts() + 1, ThreadLocalRandom.current().nextDouble());
        long dueAt = now + Math.max(delay.toMillis(), askedMillis(reply));
        return new DeliveryStore.Result(delivery.id(), Delivery.State.PENDING, dueAt, attempt);
    }

    private void recordRound(Webhook webhook, List<ReceiverClient.Reply> replies) {
        if (replies.stream().anyMatch(DeliverySender::isGone)) {
            webhooks.markGone(webhook);
            log.info(
                    "Switched off {} of workspace {}, because its receiver answered 410",
                    webhook,
                    webhook.workspaceId());
            return;
        }
        int failures = replies.stream().anyMatch(reply -> reply.attempt().succeeded()) ? 0 : webhook.failures() + 1;
        long asked = replies.stream().mapToLong(this::askedMillis).max().orElseThrow();
        long pause = Math.max(asked, RetrySchedule.afterRounds(failures).toMillis());
        if (failures != webhook.failures() || pause > 0) {
            webhooks.recordRound(webhook.id(), failures, pause > 0 ? clock.millis() + pause : 0);
        }
    }

    private long askedMillis(ReceiverClient.Reply reply) {
        return reply.attempt().succeeded()
                ? 0
                : RetrySchedule.retryAfter(reply.retryAfter(), clock.instant()).toMillis();
    }

    private static boolean isGone(ReceiverClient.Reply reply) {
        return Objects.equals(reply.attempt().status(), GONE);
    }

    @Override
    public void close() {
        requests.shutdownNow();
        client.close();
    }
}
