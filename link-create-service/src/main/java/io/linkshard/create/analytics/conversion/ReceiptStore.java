package io.linkshard.create.analytics.conversion;

import static java.util.Objects.requireNonNull;

import io.linkshard.common.Json;
import io.linkshard.common.code.LinkKey;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.mysql.Sql;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** The table {@code conversion_receipt}, on the main server. */
@Component
final class ReceiptStore {
    private static final String WHERE = " WHERE workspace_id = ? AND id_digest = UNHEX(?)";

    private final Servers servers;

    /**
     * @param digest of the sender's id, as 32 hex digits
     * @param link null until the conversion has been stored with its link
     * @param pending null once nothing is left to do
     */
    record Receipt(
            long workspaceId,
            String digest,
            @Nullable LinkKey link,
            @Nullable PendingConversion pending) {}

    ReceiptStore(Servers servers) {
        this.servers = servers;
    }

    Optional<Receipt> find(long workspaceId, String digest) {
        return select(WHERE, workspaceId, digest).stream().findAny();
    }

    /** False if the workspace has sent the id before. */
    boolean insert(Receipt receipt, Instant reviewAt) {
        try {
            jdbc().update(
                            "INSERT INTO conversion_receipt (workspace_id, id_digest, pending, review_at) VALUES (?, UNHEX(?), ?, ?)",
                            receipt.workspaceId(),
                            receipt.digest(),
                            json(receipt.pending()),
                            reviewAt.toEpochMilli());
            return true;
        } catch (DuplicateKeyException e) {
            return false;
        }
    }

    /**
     * Gives the work the receipt as it now stands, if it still exists, and keeps others from it meanwhile. The work may
     * write to the link's server: that commits first, and is repeated if this does not.
     */
    void locked(Receipt receipt, Consumer<Receipt> work) {
        servers.main().transaction(jdbc -> {
            select(WHERE + " FOR UPDATE", receipt.workspaceId(), receipt.digest())
                    .forEach(work);
            return true;
        });
    }

    void setLink(Receipt receipt, LinkKey link) {
        jdbc().update(
                        "UPDATE conversion_receipt SET domain_id = ?, code = ?" + WHERE,
                        link.domainId(),
                        link.code().value(),
                        receipt.workspaceId(),
                        receipt.digest());
    }

    void setPending(Receipt receipt, PendingConversion pending) {
        jdbc().update(
                        "UPDATE conversion_receipt SET pending = ?" + WHERE + " AND pending IS NOT NULL",
                        json(pending),
                        receipt.workspaceId(),
                        receipt.digest());
    }

    void postpone(Receipt receipt, Instant until) {
        jdbc().update(
                        "UPDATE conversion_receipt SET review_at = ?" + WHERE + " AND pending IS NOT NULL",
                        until.toEpochMilli(),
                        receipt.workspaceId(),
                        receipt.digest());
    }

    void settle(Receipt receipt) {
        jdbc().update(
                        "UPDATE conversion_receipt SET pending = NULL, review_at = NULL" + WHERE,
                        receipt.workspaceId(),
                        receipt.digest());
    }

    void delete(Receipt receipt) {
        jdbc().update("DELETE FROM conversion_receipt" + WHERE, receipt.workspaceId(), receipt.digest());
    }

    List<Receipt> due(Instant now, int limit) {
        return select(" WHERE review_at <= ? ORDER BY review_at LIMIT " + limit, now.toEpochMilli());
    }

    List<Receipt> pending(long workspaceId) {
        return select(" FORCE INDEX (by_review) WHERE review_at IS NOT NULL AND workspace_id = ?", workspaceId);
    }

    private List<Receipt> select(String rest, Object... arguments) {
        return jdbc().query(
                        "SELECT workspace_id, id_digest, domain_id, code, pending FROM conversion_receipt" + rest,
                        (row, n) -> {
                            String pending = row.getString("pending");
                            return new Receipt(
                                    row.getLong("workspace_id"),
                                    HexFormat.of().formatHex(row.getBytes("id_digest")),
                                    row.getBytes("code") == null ? null : Sql.key(row),
                                    pending == null ? null : Json.MAPPER.readValue(pending, PendingConversion.class));
                        },
                        arguments);
    }

    private static String json(@Nullable PendingConversion pending) {
        return Json.MAPPER.writeValueAsString(requireNonNull(pending));
    }

    private JdbcTemplate jdbc() {
        return servers.main().jdbc();
    }
}
