package io.linkshard.create.analytics.scanner;

import io.linkshard.create.platform.mysql.Servers;
import org.springframework.stereotype.Component;

/** The table {@code scanner_check_off}: the workspaces that have switched the check off. */
@Component
final class ScannerCheckStore {
    private final Servers servers;

    ScannerCheckStore(Servers servers) {
        this.servers = servers;
    }

    boolean isEnabled(long workspaceId) {
        return servers.main()
                .jdbc()
                .queryForList("SELECT 1 FROM scanner_check_off WHERE workspace_id = ?", workspaceId)
                .isEmpty();
    }

    /** Returns whether that changed anything. */
    boolean setEnabled(long workspaceId, boolean enabled) {
        String statement = enabled
                ? "DELETE FROM scanner_check_off WHERE workspace_id = ?"
                : "INSERT IGNORE INTO scanner_check_off VALUES (?)";
        return servers.main().jdbc().update(statement, workspaceId) > 0;
    }
}
