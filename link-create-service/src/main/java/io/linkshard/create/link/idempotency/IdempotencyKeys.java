package io.linkshard.create.link.idempotency;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.common.Json;
import io.linkshard.create.link.code.CodePool;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.mysql.Digests;
import io.linkshard.create.platform.mysql.Installation;
import io.linkshard.create.platform.problem.ApiException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.time.Clock;
import org.springframework.stereotype.Component;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.node.ObjectNode;

/** Tells what a request's {@code Idempotency-Key} stands for. */
@Component
public final class IdempotencyKeys {
    public static final String HEADER = "Idempotency-Key";
    public static final String MEANING = "A value of your own for this request, which makes it safe to send again";

    private static final int MAX_LENGTH = 255;
    private static final ObjectWriter CANONICAL = Json.MAPPER.writer().with(JsonNodeFeature.WRITE_PROPERTIES_SORTED);

    private final IdempotencyStore store;
    private final Installation installation;
    private final CodePool pool;
    private final Clock clock;

    IdempotencyKeys(IdempotencyStore store, Installation installation, CodePool pool, Clock clock) {
        this.store = store;
        this.installation = installation;
        this.pool = pool;
        this.clock = clock;
    }

    /**
     * Bodies that differ only in white space or the order of their fields are the same.
     *
     * @throws ApiException if the workspace has used the key for another route or body
     */
    public IdempotentRequest open(long workspaceId, String key, String route, ObjectNode body) {
        if (key.isBlank() || key.length() > MAX_LENGTH) {
            throw ApiException.invalid(HEADER, Message.of("input.length-from-one-to", MAX_LENGTH));
        }
        MessageDigest digest = Digests.newSha256();
        digest.update(installation.key("idempotency"));
        digest.update(route.getBytes(UTF_8));
        // Through a writer: Jackson's own UTF-8 may escape characters, and stored digests are of the plain text.
        CANONICAL.writeValue(
                new OutputStreamWriter(new DigestOutputStream(OutputStream.nullOutputStream(), digest), UTF_8), body);
        byte[] bodyDigest = digest.digest();
        return new IdempotentRequest(store, pool, clock, workspaceId, Digests.sha256(key.getBytes(UTF_8)), bodyDigest);
    }
}
