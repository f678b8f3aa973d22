package io.linkshard.create.erasure;

import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.account.audit.AuditLog;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.job.JobRunStore;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.web.Keyset;
import io.linkshard.create.platform.web.Page;
import org.springframework.stereotype.Component;

/** Starts and shows erasures, for the API and the console. They are final, and so for owners alone. */
@Component
public final class Erasures {
    private final ErasureStore store;
    private final AuditLog audit;
    private final JobRunStore jobs;

    Erasures(ErasureStore store, AuditLog audit, JobRunStore jobs) {
        this.store = store;
        this.audit = audit;
        this.jobs = jobs;
    }

    public ErasureView start(Caller caller, Input<NewErasure> input) {
        caller.require(Role.OWNER);
        String externalId = input.unchecked().externalId();
        if (externalId != null && externalId.isBlank()) {
            input.reject("externalId", Message.of("input.required"));
        }
        long id = store.insert(caller.workspaceId(), input.valid().externalId(), caller.userId());
        audit.record(caller, "erasure.started", id);
        jobs.request(ErasureJob.NAME);
        return get(caller, id);
    }

    public ErasureView get(Caller caller, long id) {
        return store.upTo(caller.require(Role.OWNER).workspaceId(), id, 1).stream()
                .filter(erasure -> erasure.id() == id)
                .findAny()
                .orElseThrow(() -> ApiException.notFound(Message.of("erasure.no-such-erasure")));
    }

    /** Newest first. */
    public Page<ErasureView> list(Caller caller, Keyset from) {
        caller.require(Role.OWNER);
        long newest = from.cursor() == null ? Long.MAX_VALUE : from.afterId() - 1;
        return from.page(store.upTo(caller.workspaceId(), newest, from.rows()), ErasureView::id);
    }
}
