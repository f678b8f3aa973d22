package io.linkshard.create.link.idempotency;

import io.linkshard.common.Json;
import io.linkshard.create.link.NewLink;
import io.linkshard.create.link.RequestId;
import io.linkshard.create.link.code.CodePool;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.mysql.Server;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DuplicateKeyException;
import tools.jackson.core.type.TypeReference;

/**
 * One try of a request that has a key.
 *
 * <p>Links lie on many servers, so they cannot commit together with the key. Instead the key commits first, with all
 * that decides the links' codes: a request id and numbers from the pool. Every try then proposes the same codes, and
 * meets whatever an earlier one stored. So tries need no lock: they may overlap, and any may be killed at any point.
 * The first to finish records its answer for the rest.
 */
public final class KeyedRequest {
    /** A larger answer is worked out again for each try. It is far below any server's packet limit. */
    private static final int MAX_ANSWER_BYTES = 4 << 20;

    private static final String WHERE = " WHERE workspace_id = ? AND key_digest = ?";
    private static final TypeReference<Map<Integer, Long>> NUMBERS = new TypeReference<>() {};

    private final Server main;
    private final CodePool pool;
    private final Clock clock;
    private final long workspaceId;
    private final byte[] keyDigest;
    private final byte[] bodyDigest;

    private @Nullable Plan plan;
    private byte @Nullable [] answer;

    /** @param poolNumbers for each length of code, the number of item 0 */
    private record Plan(RequestId id, Map<Integer, Long> poolNumbers) {}

    KeyedRequest(Server main, CodePool pool, Clock clock, long workspaceId, byte[] keyDigest, byte[] bodyDigest) {
        this.main = main;
        this.pool = pool;
        this.clock = clock;
        this.workspaceId = workspaceId;
        this.keyDigest = keyDigest;
        this.bodyDigest = bodyDigest;
        read();
    }

    /** What an earlier try answered. */
    public <T> Optional<T> answer(Class<T> type) {
        return Optional.ofNullable(answer).map(bytes -> unpack(bytes, type));
    }

    /**
     * The links as every try must ask for them.
     *
     * @param links by their places in the request
     */
    public SortedMap<Integer, NewLink> pin(SortedMap<Integer, NewLink> links) {
        while (plan == null) {
            commitPlan(links);
        }
        Plan fixed = plan;
        SortedMap<Integer, NewLink> pinned = new TreeMap<>();
        links.forEach((place, link) -> {
            Long first = fixed.poolNumbers().get(link.code().length());
            pinned.put(place, link.resumable(fixed.id().item(place), first == null ? null : first + place));
        });
        return pinned;
    }

    /** Records the answer, and returns it or that of a try which finished sooner. */
    public <T> T settle(T own, Class<T> type) {
        byte[] bytes = pack(own);
        String update = "UPDATE idempotent_request SET answer = ?" + WHERE + " AND answer IS NULL";
        if (bytes.length <= MAX_ANSWER_BYTES && main.jdbc().update(update, bytes, workspaceId, keyDigest) == 0) {
            read();
        }
        return answer(type).orElse(own);
    }

    private void commitPlan(SortedMap<Integer, NewLink> links) {
        Map<Integer, Long> numbers = new TreeMap<>();
        links.values().stream()
                .filter(link -> link.code().wantsPoolNumber())
                .forEach(link -> numbers.computeIfAbsent(
                        link.code().length(), length -> pool.reserve(length, links.lastKey() + 1)));
        Plan own = new Plan(RequestId.random(), numbers);
        try {
            main.jdbc()
                    .update(
                            "INSERT INTO idempotent_request VALUES (?, ?, ?, ?, ?, NULL, ?)",
                            workspaceId,
                            keyDigest,
                            bodyDigest,
                            own.id().bytes(),
                            Json.MAPPER.writeValueAsString(numbers),
                            clock.millis());
            plan = own;
        } catch (DuplicateKeyException e) {
            read();
        }
    }

    private void read() {
        main.jdbc().query("SELECT * FROM idempotent_request" + WHERE, this::take, workspaceId, keyDigest);
    }

    private void take(ResultSet row) throws SQLException {
        if (!MessageDigest.isEqual(bodyDigest, row.getBytes("body_digest"))) {
            throw new ApiException(ErrorType.IDEMPOTENCY_KEY_REUSED, Message.of("idempotency.key-reused"));
        }
        plan = new Plan(
                RequestId.of(row.getBytes("request_id")),
                Json.MAPPER.readValue(row.getString("pool_numbers"), NUMBERS));
        answer = row.getBytes("answer");
    }

    private static byte[] pack(Object answer) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            Json.MAPPER.writeValue(out, answer);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return packed.toByteArray();
    }

    private static <T> T unpack(byte[] packed, Class<T> type) {
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(packed))) {
            return Json.MAPPER.readValue(in, type);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
