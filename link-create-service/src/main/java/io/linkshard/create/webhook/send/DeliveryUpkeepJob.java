package io.linkshard.create.webhook.send;

import io.linkshard.create.platform.job.Job;
import io.linkshard.create.webhook.Delivery;
import io.linkshard.create.webhook.Webhook;
import io.linkshard.create.webhook.WebhookSettings;
import io.linkshard.create.webhook.store.DeliveryLogStore;
import io.linkshard.create.webhook.store.WebhookStore;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Bounds each webhook's backlog and log, queues again what its owner asked for, and removes deleted webhooks. */
@Component
public final class DeliveryUpkeepJob implements Job {
    public static final String NAME = "webhook-upkeep";

    private static final int DELIVERED_EVENTS_KEPT = 100_000;

    /** A relay that read a webhook just before it was deleted may still add deliveries to it. */
    private static final Duration DELETED_KEPT = Duration.ofMinutes(10);

    private static final Logger log = LoggerFactory.getLogger(DeliveryUpkeepJob.class);

    private final WebhookStore webhooks;
    private final DeliveryLogStore deliveries;
    private final WebhookSettings settings;
    private final WebhookMetrics metrics;
    private final Clock clock;

    DeliveryUpkeepJob(
            WebhookStore webhooks,
            DeliveryLogStore deliveries,
            WebhookSettings settings,
            WebhookMetrics metrics,
            Clock clock) {
        this.webhooks = webhooks;
        this.deliveries = deliveries;
        this.settings = settings;
        this.metrics = metrics;
        this.clock = clock;
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Duration every() {
        return Duration.ofMinutes(1);
    }

    @Override
    public void run(boolean requested) {
        for (Webhook webhook : webhooks.all()) {
            if (interrupted()) {
                return;
            }
            if (webhook.deletedAt() == null) {
                keepUp(webhook);
            } else {
                Stream.of(Delivery.State.values()).forEach(state -> deliveries.removeBeyond(webhook.id(), state, 0));
                if (!interrupted() && webhook.deletedAt().plus(DELETED_KEPT).isBefore(clock.instant())) {
                    webhooks.remove(webhook.id());
                }
            }
        }
    }

    void keepUp(Webhook webhook) {
        long id = webhook.id();
        Instant resendUntil = webhook.resendUntil();
        if (resendUntil != null) {
            deliveries.resendFailed(id, resendUntil);
            if (!interrupted()) {
                webhooks.resent(id, resendUntil);
            }
        }
        long givenUp = deliveries.giveUpExpired(id) + deliveries.giveUpBeyond(id, settings.maxBacklog());
        if (givenUp > 0) {
            metrics.gaveUp(givenUp);
            log.warn("Gave up {} events of {} of workspace {}", givenUp, webhook, webhook.workspaceId());
        }
        deliveries.removeBeyond(id, Delivery.State.FAILED, settings.maxBacklog());
        deliveries.removeBeyond(id, Delivery.State.DELIVERED, DELIVERED_EVENTS_KEPT);
        long cutoff = clock.millis() - settings.retention().toMillis();
        deliveries.removeEndedBefore(id, Delivery.State.FAILED, cutoff);
        deliveries.removeEndedBefore(id, Delivery.State.DELIVERED, cutoff);
    }

    private static boolean interrupted() {
        return Thread.currentThread().isInterrupted();
    }
}
