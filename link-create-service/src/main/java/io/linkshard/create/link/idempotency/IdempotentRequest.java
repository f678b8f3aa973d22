package io.linkshard.create.link.idempotency;

import io.linkshard.common.Json;
import io.linkshard.create.link.NewLink;
import io.linkshard.create.link.RequestId;
import io.linkshard.create.link.code.CodePool;
import io.linkshard.create.link.idempotency.IdempotencyStore.CodePlan;
import io.linkshard.create.link.idempotency.IdempotencyStore.StoredRequest;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.time.Clock;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * One try of a request that has a key.
 *
 * <p>Links lie on many servers, so they cannot commit together with the key. Instead the key commits first, with all
 * that decides the links' codes: a request id and numbers from the pool. Every try then proposes the same codes, and
 * finds whatever an earlier one stored. So tries need no lock: they may overlap, and any may be killed at any point.
 * The first to finish records its answer for the rest.
 */
public final class IdempotentRequest {
    /** A larger answer is worked out again for each try. It is far below any server's packet limit. */
    private static final int MAX_ANSWER_BYTES = 4 << 20;

    private final IdempotencyStore store;
    private final CodePool pool;
    private final Clock clock;
    private final long workspaceId;
    private final byte[] keyDigest;
    private final byte[] bodyDigest;

    private @Nullable CodePlan plan;
    private byte @Nullable [] answer;

    IdempotentRequest(
            IdempotencyStore store, CodePool pool, Clock clock, long workspaceId, byte[] keyDigest, byte[] bodyDigest) {
        this.store = store;
        this.pool = pool;
        this.clock = clock;
        this.workspaceId = workspaceId;
        this.keyDigest = keyDigest;
        this.bodyDigest = bodyDigest;
        read();
    }

    /** What an earlier try answered. */
    public <T> Optional<T> earlierAnswer(Class<T> type) {
        return Optional.ofNullable(answer).map(bytes -> decompress(bytes, type));
    }

    /**
     * The links with all that decides their codes, which is the same in every try.
     *
     * @param links by their places in the request
     */
    public SortedMap<Integer, NewLink> withFixedCodes(SortedMap<Integer, NewLink> links) {
        while (plan == null) {
            commitPlan(links);
        }
        CodePlan fixed = plan;
        SortedMap<Integer, NewLink> resumable = new TreeMap<>();
        links.forEach((place, link) -> {
            Long first = fixed.poolNumbers().get(link.code().length());
            resumable.put(place, link.resumable(fixed.id().item(place), first == null ? null : first + place));
        });
        return resumable;
    }

    /** Records the answer, and returns it or that of a try which finished sooner. */
    public <T> T recordAnswer(T own, Class<T> type) {
        byte[] bytes = compress(own);
        if (bytes.length <= MAX_ANSWER_BYTES && !store.setAnswer(workspaceId, keyDigest, bytes)) {
            read();
        }
        return earlierAnswer(type).orElse(own);
    }

    private void commitPlan(SortedMap<Integer, NewLink> links) {
        Map<Integer, Long> numbers = new TreeMap<>();
        links.values().stream()
                .filter(link -> link.code().wantsPoolNumber())
                .forEach(link -> numbers.computeIfAbsent(
                        link.code().length(), length -> pool.reserve(length, links.lastKey() + 1)));
        CodePlan own = new CodePlan(RequestId.random(), numbers);
        if (store.insert(workspaceId, keyDigest, bodyDigest, own, clock.instant())) {
            plan = own;
        } else {
            read();
        }
    }

    private void read() {
        store.find(workspaceId, keyDigest).ifPresent(this::adopt);
    }

    private void adopt(StoredRequest stored) {
        if (!MessageDigest.isEqual(bodyDigest, stored.bodyDigest())) {
            throw new ApiException(ErrorType.IDEMPOTENCY_KEY_REUSED, Message.of("idempotency.key-reused"));
        }
        plan = stored.plan();
        answer = stored.answer();
    }

    private static byte[] compress(Object answer) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            Json.MAPPER.writeValue(out, answer);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return packed.toByteArray();
    }

    static <T> T decompress(byte[] packed, Class<T> type) {
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(packed))) {
            return Json.MAPPER.readValue(in, type);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
