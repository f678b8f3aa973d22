package io.linkshard.create.account.audit;

import io.linkshard.create.account.Caller;
import io.linkshard.create.platform.web.Client;
import org.jspecify.annotations.Nullable;

/**
 * Who did something that the audit log records.
 *
 * @param userId null for somebody who is not signed in, and for the operator's commands
 * @param network the masked address that the request came from
 */
public record AuditActor(
        @Nullable Long userId,
        @Nullable Long keyId,
        @Nullable String network) {
    public static final AuditActor OPERATOR = new AuditActor(null, null, null);

    public static AuditActor of(Caller caller) {
        return new AuditActor(caller.userId(), caller.keyId(), caller.client().address());
    }

    public static AuditActor of(@Nullable Long userId, Client client) {
        return new AuditActor(userId, null, client.address());
    }
}
