package io.linkshard.create.webhook.manage;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.account.audit.AuditLog;
import io.linkshard.create.link.LinkOptions;
import io.linkshard.create.link.group.Group;
import io.linkshard.create.link.group.Groups;
import io.linkshard.create.link.group.Labels;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.message.InvalidValueException;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.web.Keyset;
import io.linkshard.create.platform.web.Page;
import io.linkshard.create.webhook.Delivery;
import io.linkshard.create.webhook.EventType;
import io.linkshard.create.webhook.Webhook;
import io.linkshard.create.webhook.send.AddressGuard;
import io.linkshard.create.webhook.store.DeliveryLogStore;
import io.linkshard.create.webhook.store.Subscriptions;
import io.linkshard.create.webhook.store.WebhookStore;
import java.net.URI;
import java.security.SecureRandom;
import java.time.Clock;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * A workspace's webhooks, for the API and the console. Only owners see or change them: a webhook goes on sending after
 * its maker has left, and its URL may hold a secret.
 */
@Component
public final class Webhooks {
    private static final int MAX_PER_WORKSPACE = 20;
    private static final Duration OLD_SECRET_LIFETIME = Duration.ofDays(1);
    private static final SecureRandom RANDOM = new SecureRandom();

    private final WebhookStore store;
    private final DeliveryLogStore deliveries;
    private final Subscriptions subscriptions;
    private final AddressGuard guard;
    private final Groups groups;
    private final AuditLog audit;
    private final Clock clock;

    Webhooks(
            WebhookStore store,
            DeliveryLogStore deliveries,
            Subscriptions subscriptions,
            AddressGuard guard,
            Groups groups,
            AuditLog audit,
            Clock clock) {
        this.store = store;
        this.deliveries = deliveries;
        this.subscriptions = subscriptions;
        this.guard = guard;
        this.groups = groups;
        this.audit = audit;
        this.clock = clock;
    }

    public Page<WebhookView> list(Caller caller, Keyset from) {
        long workspaceId = caller.require(Role.OWNER).workspaceId();
        long after = from.afterId();
        return from.page(
                existing(workspaceId)
                        .filter(webhook -> webhook.id() > after)
                        .limit(from.rows())
                        .map(webhook -> view(webhook, null))
                        .toList(),
                WebhookView::id);
    }

    public WebhookView read(Caller caller, long id) {
        return view(require(caller, id), null);
    }

    /** Only this answer holds the secret. Whatever happens after it is told. */
    public WebhookView create(Caller caller, Input<NewWebhook> input) {
        long workspaceId = caller.require(Role.OWNER).workspaceId();
        NewWebhook request = input.unchecked();
        String url = input.parse("url", request.url(), guard::parseUrl);
        input.parse("events", request.events(), Webhooks::notEmpty);
        Group group = input.parse("group", request.group(), name -> group(workspaceId, name));
        String tag = input.parse("tag", request.tag(), Webhooks::tag);
        input.valid();
        Webhook.Options options = new Webhook.Options(
                requireNonNull(url),
                subscribe(request.events().stream().map(EventType::label), Map.of()),
                group == null ? null : group.id(),
                group == null ? null : group.name(),
                tag,
                requireNonNullElse(request.batchSize(), 1),
                Webhook.Status.ACTIVE);
        Webhook made = store.change(() -> {
            if (existing(workspaceId).count() >= MAX_PER_WORKSPACE) {
                throw new ApiException(ErrorType.CONFLICT, Message.of("webhook.too-many", MAX_PER_WORKSPACE));
            }
            return require(caller, store.insert(workspaceId, options, newSecret()));
        });
        audit(caller, "webhook.created", made);
        WebhookView view = view(made, made.secret());
        subscriptions.awaitKnownEverywhere();
        return view;
    }

    /** Changes only the fields that are given. Deliveries that wait keep their bodies, and go to the new URL. */
    public WebhookView update(Caller caller, long id, Input<WebhookPatch> input) {
        require(caller, id);
        WebhookPatch patch = input.unchecked();
        String url = input.parse("url", patch.url(), guard::parseUrl);
        input.parse("events", patch.events(), Webhooks::notEmpty);
        Group group = input.parse("group", patch.group(), name -> group(caller.workspaceId(), name));
        String tag = input.parse("tag", patch.tag(), Webhooks::tag);
        input.valid();
        Webhook changed = store.change(() -> {
            Webhook before = require(caller, id);
            Webhook.Options old = before.options();
            Stream<String> events = patch.events() == null
                    ? old.events().keySet().stream()
                    : patch.events().stream().map(EventType::label);
            Long groupId = group == null ? null : group.id();
            String groupName = group == null ? null : group.name();
            store.update(
                    id,
                    new Webhook.Options(
                            requireNonNullElse(url, old.url()),
                            subscribe(events, before.active() ? old.events() : Map.of()),
                            input.has("group") ? groupId : old.groupId(),
                            input.has("group") ? groupName : old.groupName(),
                            input.has("tag") ? tag : old.tag(),
                            input.has("batchSize") ? requireNonNullElse(patch.batchSize(), 1) : old.batchSize(),
                            status(patch.enabled(), old.status())));
            return require(caller, id);
        });
        audit(caller, "webhook.updated", changed);
        subscriptions.awaitKnownEverywhere();
        return view(changed, null);
    }

    /** Only this answer holds the new secret. The old one signs too for a day, so that the receiver can change over. */
    public WebhookView rotateSecret(Caller caller, long id) {
        Webhook webhook = require(caller, id);
        String secret = newSecret();
        store.rotateSecret(id, secret, clock.instant().plus(OLD_SECRET_LIFETIME));
        audit(caller, "webhook.secret_rotated", webhook);
        return view(webhook, secret);
    }

    /** Nothing more is sent. A job removes its deliveries. */
    public void delete(Caller caller, long id) {
        Webhook webhook = require(caller, id);
        store.markDeleted(id);
        audit(caller, "webhook.deleted", webhook);
    }

    Webhook require(Caller caller, long id) {
        long workspaceId = caller.require(Role.OWNER).workspaceId();
        return store.find(id)
                .filter(webhook -> webhook.workspaceId() == workspaceId)
                .orElseThrow(() -> ApiException.notFound(Message.of("webhook.no-such-webhook")));
    }

    /** Only the host, since the rest of a URL may hold a secret. */
    private void audit(Caller caller, String action, Webhook webhook) {
        audit.record(
                caller,
                action,
                webhook.id(),
                Map.of("host", URI.create(webhook.options().url()).getHost()));
    }

    private Stream<Webhook> existing(long workspaceId) {
        return store.ofWorkspace(workspaceId).stream().filter(webhook -> webhook.deletedAt() == null);
    }

    /** A type that was taken already keeps its start, or an edit would lose the events that are on their way. */
    private Map<String, Long> subscribe(Stream<String> types, Map<String, Long> taken) {
        return types.distinct()
                .collect(Collectors.toMap(type -> type, type -> taken.getOrDefault(type, clock.millis())));
    }

    private static Webhook.Status status(@Nullable Boolean enabled, Webhook.Status old) {
        if (enabled == null) {
            return old;
        }
        return enabled ? Webhook.Status.ACTIVE : Webhook.Status.DISABLED;
    }

    private static List<EventType> notEmpty(List<EventType> events) {
        if (events.isEmpty()) {
            throw new InvalidValueException(Message.of("webhook.no-events"));
        }
        return events;
    }

    private Group group(long workspaceId, String typed) {
        String name = Labels.of(typed, Group.MAX_NAME);
        return name.equals(Group.DEFAULT)
                ? groups.obtain(workspaceId, name)
                : groups.find(workspaceId, name)
                        .orElseThrow(() -> new InvalidValueException(Message.of("webhook.no-such-group")));
    }

    private static String tag(String typed) {
        return Labels.of(typed, LinkOptions.MAX_TAG);
    }

    private static String newSecret() {
        byte[] key = new byte[32];
        RANDOM.nextBytes(key);
        return "whsec_" + Base64.getEncoder().encodeToString(key);
    }

    private WebhookView view(Webhook webhook, @Nullable String secret) {
        Webhook.Options options = webhook.options();
        // A group that has been deleted goes by the default group's name, which would say that the webhook is for that.
        String group = options.groupId() == null ? null : groups.nameOf(options.groupId());
        return new WebhookView(
                webhook.id(),
                options.url(),
                secret,
                Stream.of(EventType.values())
                        .map(EventType::label)
                        .filter(webhook::takes)
                        .toList(),
                Group.DEFAULT.equals(group) ? options.groupName() : group,
                options.tag(),
                options.batchSize(),
                webhook.active(),
                webhook.active() && webhook.failures() > 0
                        ? "failing"
                        : options.status().label(),
                deliveries.events(webhook.id(), Delivery.State.PENDING),
                deliveries.events(webhook.id(), Delivery.State.FAILED),
                webhook.createdAt());
    }
}
