package io.linkshard.create.webhook.manage;

import io.linkshard.common.Json;
import io.linkshard.create.account.Caller;
import io.linkshard.create.platform.input.Text;
import io.linkshard.create.platform.job.JobRunStore;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.web.Keyset;
import io.linkshard.create.platform.web.Page;
import io.linkshard.create.webhook.Delivery;
import io.linkshard.create.webhook.EventType;
import io.linkshard.create.webhook.Payload;
import io.linkshard.create.webhook.Webhook;
import io.linkshard.create.webhook.WebhookEvent;
import io.linkshard.create.webhook.send.DeliveryUpkeepJob;
import io.linkshard.create.webhook.store.DeliveryLogStore;
import io.linkshard.create.webhook.store.DeliveryStore;
import io.linkshard.create.webhook.store.WebhookStore;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** A webhook's log, its tests, and sending again. All sending is the {@code jobs} role's, so no request waits for a receiver. */
@Component
public final class Deliveries {
    private final Webhooks webhooks;
    private final WebhookStore store;
    private final DeliveryStore queue;
    private final DeliveryLogStore log;
    private final JobRunStore jobs;
    private final Clock clock;

    Deliveries(
            Webhooks webhooks,
            WebhookStore store,
            DeliveryStore queue,
            DeliveryLogStore log,
            JobRunStore jobs,
            Clock clock) {
        this.webhooks = webhooks;
        this.store = store;
        this.queue = queue;
        this.log = log;
        this.jobs = jobs;
        this.clock = clock;
    }

    /** Newest first. */
    public Page<Delivery> list(Caller caller, long webhookId, @Nullable String state, Keyset from) {
        webhooks.require(caller, webhookId);
        long before = from.cursor() == null ? Long.MAX_VALUE : from.afterId();
        return from.page(log.before(webhookId, states(state), before, from.rows()), Delivery::id);
    }

    public Delivery read(Caller caller, long webhookId, long id) {
        return log.find(webhooks.require(caller, webhookId).id(), id)
                .orElseThrow(() -> ApiException.notFound(Message.of("webhook.no-such-delivery")));
    }

    /** Queues an event that tells of nothing. It goes before the backlog, and is tried once. */
    public Delivery sendTest(Caller caller, long webhookId) {
        Webhook webhook = requireActive(caller, webhookId);
        WebhookEvent event = new WebhookEvent(
                WebhookEvent.idOf(
                        EventType.TEST, webhook.workspaceId(), UUID.randomUUID().toString()),
                EventType.TEST,
                Instant.ofEpochMilli(clock.millis()),
                Json.MAPPER.createObjectNode().put("webhookId", webhookId));
        long id = queue.addFirst(webhookId, Payload.of(event));
        store.resume(webhookId);
        return read(caller, webhookId, id);
    }

    /** Under the same id, before the backlog, and whatever became of it before. */
    public Delivery resend(Caller caller, long webhookId, long id) {
        read(caller, webhookId, id);
        requireActive(caller, webhookId);
        queue.sendFirst(id);
        store.resume(webhookId);
        return read(caller, webhookId, id);
    }

    /** Has a job queue again all that was given up until now. */
    public WebhookView resendFailed(Caller caller, long webhookId) {
        store.askToResend(requireActive(caller, webhookId).id());
        jobs.request(DeliveryUpkeepJob.NAME);
        return webhooks.read(caller, webhookId);
    }

    private Webhook requireActive(Caller caller, long webhookId) {
        Webhook webhook = webhooks.require(caller, webhookId);
        if (!webhook.active()) {
            throw new ApiException(ErrorType.CONFLICT, Message.of("webhook.switched-off"));
        }
        return webhook;
    }

    private static List<Delivery.State> states(@Nullable String state) {
        if (state == null) {
            return List.of(Delivery.State.values());
        }
        if (!Text.choices(Delivery.State.class).contains(state)) {
            throw ApiException.invalid(
                    "state", Message.of("input.one-of", String.join(", ", Text.choices(Delivery.State.class))));
        }
        return List.of(Text.parseChoice(state, Delivery.State.class));
    }
}
