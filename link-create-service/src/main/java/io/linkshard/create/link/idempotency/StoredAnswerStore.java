package io.linkshard.create.link.idempotency;

import static java.util.Objects.requireNonNull;

import io.linkshard.create.link.ErasedId;
import io.linkshard.create.platform.mysql.Servers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Erases a person from the answers that are kept for retries. */
@Component
public final class StoredAnswerStore {
    private static final int KEYS_PER_QUERY = 200;

    private final Servers servers;

    StoredAnswerStore(Servers servers) {
        this.servers = servers;
    }

    /** The key stays, so a retry still makes no second link: its answer is worked out again. */
    public void erase(long workspaceId, ErasedId id) {
        JdbcTemplate jdbc = servers.main().jdbc();
        AtomicReference<byte[]> last = new AtomicReference<>(new byte[0]);
        byte[] after;
        do {
            after = requireNonNull(last.get());
            List<byte[]> naming = new ArrayList<>();
            byte[] from = after;
            jdbc.query(
                    "SELECT key_digest, answer FROM idempotent_request WHERE workspace_id = ? AND key_digest > ? ORDER BY key_digest LIMIT "
                            + KEYS_PER_QUERY,
                    statement -> {
                        // Tells the driver to stream the rows, of which each may be megabytes.
                        statement.setFetchSize(Integer.MIN_VALUE);
                        statement.setLong(1, workspaceId);
                        statement.setBytes(2, from);
                    },
                    row -> {
                        byte[] answer = row.getBytes(2);
                        last.set(row.getBytes(1));
                        if (answer != null && id.isNamedIn(IdempotentRequest.decompress(answer, JsonNode.class))) {
                            naming.add(row.getBytes(1));
                        }
                    });
            naming.forEach(key -> jdbc.update(
                    "UPDATE idempotent_request SET answer = NULL WHERE workspace_id = ? AND key_digest = ?",
                    workspaceId,
                    key));
        } while (!Arrays.equals(after, last.get()));
    }
}
