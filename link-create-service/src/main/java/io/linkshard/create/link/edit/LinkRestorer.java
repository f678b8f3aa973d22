package io.linkshard.create.link.edit;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.account.audit.AuditLog;
import io.linkshard.create.account.limit.LinkQuotas;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.Origin;
import io.linkshard.create.link.store.LinkReader;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.shortdomain.Domains;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.springframework.stereotype.Component;

/** Takes links out of the trash. A restored link uses room in the month's quota like a new one, and keeps any ban. */
@Component
public final class LinkRestorer {
    private final LinkReader reader;
    private final LinkEditor editor;
    private final LinkQuotas quotas;
    private final AuditLog audit;
    private final Domains domains;

    LinkRestorer(LinkReader reader, LinkEditor editor, LinkQuotas quotas, AuditLog audit, Domains domains) {
        this.domains = domains;
        this.audit = audit;
        this.reader = reader;
        this.editor = editor;
        this.quotas = quotas;
    }

    /** A link that is not deleted is returned as it is, so the call is safe to repeat. */
    public Link restore(Caller caller, LinkKey key, String channel) {
        long workspaceId = caller.require(Role.EDITOR).workspaceId();
        Link link = reader.find(key)
                .filter(found -> found.workspaceId() == workspaceId && reader.retained(found))
                .orElseThrow(() -> ApiException.notFound(Message.of("link.no-such-link")));
        if (link.deletedAt() == null) {
            return link;
        }
        LinkQuotas.Reservation room = quotas.reserve(workspaceId, 1);
        if (room.links() == 0) {
            throw quotas.exceeded(workspaceId);
        }
        AtomicBoolean wasDeleted = new AtomicBoolean();
        int restored = 0;
        try {
            Link result = editor.editEvenIfDeleted(link, Origin.of(caller, channel), current -> {
                wasDeleted.set(current.deletedAt() != null);
                return current.restored();
            });
            restored = wasDeleted.get() ? 1 : 0;
            if (wasDeleted.get()) {
                audit.record(
                        caller,
                        "link.restored",
                        key.code(),
                        Map.of("domain", domains.byId(key.domainId()).host()));
            }
            return result;
        } finally {
            quotas.releaseUnused(room, restored);
        }
    }
}
