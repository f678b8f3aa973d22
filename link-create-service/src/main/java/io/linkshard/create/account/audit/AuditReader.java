package io.linkshard.create.account.audit;

import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.platform.csv.CsvWriter;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.web.Keyset;
import io.linkshard.create.platform.web.Page;
import jakarta.servlet.http.HttpServletResponse;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Lists and exports the audit log. Owners read their workspace's entries, and administrators all. */
@Component
public final class AuditReader {
    private final AuditStore store;

    /** The entries that a caller asked for and may read. */
    public final class Selection {
        private final @Nullable Long workspaceId;
        private final AuditFilter filter;

        private Selection(@Nullable Long workspaceId, Input<AuditFilter> input) {
            AuditFilter given = input.unchecked();
            if (given.from() != null && given.to() != null && !given.from().isBefore(given.to())) {
                input.reject("from", Message.of("analytics.from-not-before-to"));
            }
            this.workspaceId = workspaceId;
            filter = input.valid();
        }

        /** Newest first. */
        public Page<AuditEntry> page(Keyset from) {
            Long after = from.cursor() == null ? null : from.afterId();
            return from.page(store.find(workspaceId, filter, after, from.rows()), AuditEntry::id);
        }

        public void writeCsv(HttpServletResponse response) {
            CsvWriter csv = CsvWriter.download(response, "audit.csv");
            csv.row("time", "actor", "action", "target", "details", "workspaceId", "keyId", "network");
            String cursor = null;
            do {
                Page<AuditEntry> page = page(new Keyset(cursor, Page.MAX_LIMIT));
                page.items()
                        .forEach(entry -> csv.row(
                                entry.time(),
                                entry.actor(),
                                entry.action(),
                                entry.target(),
                                entry.details(),
                                entry.workspaceId(),
                                entry.keyId(),
                                entry.network()));
                cursor = page.nextCursor();
            } while (cursor != null);
            csv.finish();
        }
    }

    AuditReader(AuditStore store) {
        this.store = store;
    }

    public Selection ofWorkspace(Caller caller, Input<AuditFilter> filter) {
        return new Selection(caller.require(Role.OWNER).workspaceId(), filter);
    }

    /** @param workspaceId null for every entry */
    public Selection ofInstallation(Caller caller, @Nullable Long workspaceId, Input<AuditFilter> filter) {
        caller.requireAdmin();
        return new Selection(workspaceId, filter);
    }
}
