package io.linkshard.create.link.qr;

import io.linkshard.create.platform.mysql.Servers;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** The workspaces' logos, as PNG files on the main server. */
@Component
final class LogoStore {

    private final Servers servers;

    LogoStore(Servers servers) {
        this.servers = servers;
    }

    Optional<byte[]> find(long workspaceId) {
        return servers
                .main()
                .jdbc()
                .query(
                        "SELECT png FROM workspace_logo WHERE workspace_id = ?",
                        (row, n) -> row.getBytes(1),
                        workspaceId)
                .stream()
                .findAny();
    }

    void put(long workspaceId, byte[] png) {
        servers.main()
                .jdbc()
                .update(
                        "INSERT INTO workspace_logo VALUES (?, ?) ON DUPLICATE KEY UPDATE png = VALUES(png)",
                        workspaceId,
                        png);
    }

    void delete(long workspaceId) {
        servers.main().jdbc().update("DELETE FROM workspace_logo WHERE workspace_id = ?", workspaceId);
    }
}
