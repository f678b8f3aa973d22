package io.linkshard.create.analytics.scanner;

import static java.util.Objects.requireNonNull;

import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.account.audit.AuditLog;
import io.linkshard.create.analytics.report.TimeParameters;
import io.linkshard.create.analytics.store.BotReason;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.job.JobRunStore;
import io.linkshard.create.platform.message.InvalidValueException;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.web.Keyset;
import io.linkshard.create.platform.web.Page;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Starts and shows reclassifications, for the API and the console. It checks the caller's role itself. */
@Component
public final class Reclassifications {
    private static final int MAX_RUNNING = 100;
    private static final List<String> REASONS =
            Stream.of(BotReason.values()).map(BotReason::label).toList();

    private final ReclassificationStore store;
    private final JobRunStore jobs;
    private final AuditLog audit;

    Reclassifications(ReclassificationStore store, JobRunStore jobs, AuditLog audit) {
        this.store = store;
        this.jobs = jobs;
        this.audit = audit;
    }

    public Reclassification start(Caller caller, Input<NewReclassification> input) {
        long workspaceId = caller.require(Role.EDITOR).workspaceId();
        NewReclassification request = input.unchecked();
        Cidr network = input.parse("network", request.network(), Cidr::parse);
        String reason = input.parse("reason", request.reason(), given -> parseReason(given, request));
        input.valid();
        Instant from = requireNonNull(TimeParameters.from(request.from(), ZoneOffset.UTC));
        Instant to = requireNonNull(TimeParameters.to(request.to(), ZoneOffset.UTC));
        if (!from.isBefore(to)) {
            throw ApiException.invalid("from", Message.of("analytics.from-not-before-to"));
        }
        if (store.countRunning(workspaceId) >= MAX_RUNNING) {
            throw new ApiException(ErrorType.CONFLICT, Message.of("scanner.too-many-running", MAX_RUNNING));
        }
        String kind = request.kind().name().toLowerCase(Locale.ROOT);
        long id = store.insert(workspaceId, requireNonNull(network), from, to, kind, reason);
        jobs.request(ReclassificationJob.NAME);
        audit.record(
                caller,
                "clicks.reclassified",
                network.toString(),
                Map.of("id", id, "kind", kind, "from", from.toString(), "to", to.toString()));
        return get(caller, id);
    }

    public Reclassification get(Caller caller, long id) {
        return store.find(caller.workspaceId(), id)
                .orElseThrow(() -> ApiException.notFound(Message.of("scanner.no-such-reclassification")));
    }

    /** Newest first. */
    public Page<Reclassification> list(Caller caller, Keyset from) {
        long before = from.cursor() == null ? Long.MAX_VALUE : from.afterId();
        return from.page(store.before(caller.workspaceId(), before, from.rows()), Reclassification::id);
    }

    private static String parseReason(String reason, NewReclassification request) {
        if (!REASONS.contains(reason)) {
            throw new InvalidValueException(Message.of("scanner.not-a-reason", String.join(", ", REASONS)));
        }
        if (request.kind() == NewReclassification.Target.BOT) {
            throw new InvalidValueException(Message.of("scanner.reason-with-bot"));
        }
        return reason;
    }
}
