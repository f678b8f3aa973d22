package io.linkshard.create.webhook.send;

import io.linkshard.create.platform.mysql.MysqlStartup;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.PeriodicTask;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.webhook.store.Subscriptions;
import io.linkshard.create.webhook.store.WebhookStore;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;
import org.springframework.stereotype.Component;

/**
 * Gives each webhook that has something to send a thread of its own until it has no more. Webhooks share no queue, thread
 * or connection, so a receiver that hangs delays only its own events.
 */
@Component
@InRole(ServiceRole.JOBS)
final class SenderLoop implements SmartLifecycle {
    private static final Duration PAUSE = Duration.ofMillis(200);
    private static final Duration DRAIN = Duration.ofSeconds(3);
    private static final Logger log = LoggerFactory.getLogger(SenderLoop.class);

    private final WebhookStore webhooks;
    private final Subscriptions subscriptions;
    private final DeliverySender sender;
    private final MysqlStartup storage;
    private final Set<Long> sending = ConcurrentHashMap.newKeySet();
    private final ExecutorService threads = Executors.newCachedThreadPool(PeriodicTask.daemons("webhook-sender"));
    private final PeriodicTask poller = new PeriodicTask("webhook-poll", this::startDue);
    private volatile boolean running;

    SenderLoop(WebhookStore webhooks, Subscriptions subscriptions, DeliverySender sender, MysqlStartup storage) {
        this.webhooks = webhooks;
        this.subscriptions = subscriptions;
        this.sender = sender;
        this.storage = storage;
    }

    private void startDue() {
        if (storage.ready() && !subscriptions.current().isEmpty()) {
            for (long id : webhooks.due()) {
                if (sending.add(id)) {
                    threads.execute(() -> sendAll(id));
                }
            }
        }
    }

    private void sendAll(long webhookId) {
        try {
            boolean more = true;
            while (running && more) {
                more = sender.sendRound(webhookId);
            }
        } catch (RuntimeException e) {
            log.warn("Sending to webhook {} failed, and will be retried: {}", webhookId, e.toString());
            log.debug("The failure in full", e);
        } finally {
            sending.remove(webhookId);
        }
    }

    @Override
    public void start() {
        running = true;
        poller.start(PAUSE);
    }

    /** Rounds under way may finish, so that a restart repeats no event. */
    @Override
    public void stop() {
        running = false;
        poller.close();
        threads.shutdown();
        try {
            threads.awaitTermination(DRAIN.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public boolean isRunning() {
        return running;
    }
}
