package io.linkshard.create.account.audit;

import io.linkshard.common.Json;
import io.linkshard.create.account.Caller;
import io.linkshard.create.platform.mysql.Transactions;
import java.time.Clock;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.stereotype.Component;

/**
 * Adds entries to the audit log. Called inside {@link Transactions#onMain}, an entry commits with the change that it
 * tells of.
 *
 * <p>An action is {@code thing.verb}, such as {@code key.created}. Its target is the thing's name or id. Nothing can
 * take an entry back, so neither target nor details may hold a secret, a destination or an external id.
 */
@Component
public final class AuditLog {
    /** In place of a workspace, for what only administrators may read. */
    public static final long INSTALLATION = 0;

    private final AuditStore store;
    private final Clock clock;

    AuditLog(AuditStore store, Clock clock) {
        this.store = store;
        this.clock = clock;
    }

    /** In the caller's workspace. */
    public void record(Caller caller, String action, Object target) {
        record(caller, action, target, Map.of());
    }

    /** In the caller's workspace. */
    public void record(Caller caller, String action, Object target, Map<String, ?> details) {
        record(caller.workspaceId(), AuditActor.of(caller), action, target, details);
    }

    /** For an administrator's act that belongs to no workspace. */
    public void recordAdmin(Caller caller, String action, Object target, Map<String, ?> details) {
        record(INSTALLATION, AuditActor.of(caller), action, target, details);
    }

    /** @param workspaceId whose owners may read the entry, or {@link #INSTALLATION} */
    public void record(long workspaceId, AuditActor actor, String action, Object target, Map<String, ?> details) {
        String json = Json.MAPPER.writeValueAsString(new TreeMap<>(details));
        store.insert(clock.millis(), workspaceId, actor, action, target.toString(), json);
    }
}
