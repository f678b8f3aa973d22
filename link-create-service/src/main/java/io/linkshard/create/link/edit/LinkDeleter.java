package io.linkshard.create.link.edit;

import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.account.audit.AuditLog;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.Origin;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.shortdomain.Domains;
import java.time.Clock;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.springframework.stereotype.Component;

/** Moves single links to the trash, for every channel, and records that in the audit log. */
@Component
public final class LinkDeleter {
    private final LinkEditor editor;
    private final AuditLog audit;
    private final Domains domains;
    private final Servers servers;
    private final Clock clock;

    LinkDeleter(LinkEditor editor, AuditLog audit, Domains domains, Servers servers, Clock clock) {
        this.editor = editor;
        this.audit = audit;
        this.domains = domains;
        this.servers = servers;
        this.clock = clock;
    }

    /**
     * @param link one of the caller's
     * @param check is given the link as it stands, and may refuse by throwing
     */
    public void delete(Caller caller, Link link, String channel, UnaryOperator<Link> check) {
        caller.require(Role.EDITOR);
        // The log may be on another server than the link, and nothing is to be deleted that it cannot hear of.
        servers.main().requireUp();
        editor.edit(
                link,
                Origin.of(caller, channel),
                current -> check.apply(current).deleted(clock.instant()));
        audit.record(
                caller,
                "link.deleted",
                link.key().code(),
                Map.of("domain", domains.byId(link.key().domainId()).host()));
    }
}
