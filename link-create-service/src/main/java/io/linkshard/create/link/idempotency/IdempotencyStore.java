package io.linkshard.create.link.idempotency;

import io.linkshard.common.Json;
import io.linkshard.create.link.RequestId;
import io.linkshard.create.platform.mysql.Server;
import io.linkshard.create.platform.mysql.Servers;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.stereotype.Component;
import tools.jackson.core.type.TypeReference;

/** Idempotency keys in MySQL. Creates call this, so it goes straight to the main server, with no mapper. */
@Component
final class IdempotencyStore {
    private static final String WHERE = " WHERE workspace_id = ? AND key_digest = ?";
    private static final TypeReference<Map<Integer, Long>> POOL_NUMBERS = new TypeReference<>() {};

    private final Server main;

    /**
     * All that decides the codes of a request's links.
     *
     * @param poolNumbers for each length of code, the number of item 0
     */
    record CodePlan(RequestId id, Map<Integer, Long> poolNumbers) {}

    @SuppressWarnings("ArrayRecordComponent")
    record StoredRequest(byte[] bodyDigest, CodePlan plan, byte @Nullable [] answer) {}

    IdempotencyStore(Servers servers) {
        main = servers.main();
    }

    Optional<StoredRequest> find(long workspaceId, byte[] keyDigest) {
        return main
                .jdbc()
                .query("SELECT * FROM idempotent_request" + WHERE, IdempotencyStore::read, workspaceId, keyDigest)
                .stream()
                .findAny();
    }

    /** False if the workspace has the key already. */
    boolean insert(long workspaceId, byte[] keyDigest, byte[] bodyDigest, CodePlan plan, Instant now) {
        try {
            main.jdbc()
                    .update(
                            "INSERT INTO idempotent_request VALUES (?, ?, ?, ?, ?, NULL, ?)",
                            workspaceId,
                            keyDigest,
                            bodyDigest,
                            plan.id().bytes(),
                            Json.MAPPER.writeValueAsString(plan.poolNumbers()),
                            now.toEpochMilli());
            return true;
        } catch (DuplicateKeyException e) {
            return false;
        }
    }

    /** False if the key has an answer already. */
    boolean setAnswer(long workspaceId, byte[] keyDigest, byte[] answer) {
        String update = "UPDATE idempotent_request SET answer = ?" + WHERE + " AND answer IS NULL";
        return main.jdbc().update(update, answer, workspaceId, keyDigest) > 0;
    }

    /** Returns how many were deleted. */
    int deleteOlderThan(Instant time, int limit) {
        String delete = "DELETE FROM idempotent_request WHERE created_at < ? ORDER BY created_at LIMIT ?";
        return main.jdbc().update(delete, time.toEpochMilli(), limit);
    }

    private static StoredRequest read(ResultSet row, int number) throws SQLException {
        CodePlan plan = new CodePlan(
                RequestId.of(row.getBytes("request_id")),
                Json.MAPPER.readValue(row.getString("pool_numbers"), POOL_NUMBERS));
        return new StoredRequest(row.getBytes("body_digest"), plan, row.getBytes("answer"));
    }
}
