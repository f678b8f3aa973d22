package io.linkshard.create.link.code;

import io.linkshard.common.code.ShortCode;
import io.linkshard.create.platform.mysql.Installation;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * The codes to try for a link, in order. Given the same request id and pool number the order is the same, which is how
 * a retry finds the link that its first try made.
 */
@Component
public final class CodeCandidates {
    /** Even with nine codes in ten taken, all of these clash about once in a thousand times. */
    public static final int MAX_ATTEMPTS = 64;

    /** How many attempts of the {@code hash} strategy are the same for every request, and so can find a link to reuse. */
    private static final int SHARED_ATTEMPTS = 8;

    private static final byte[] NO_NONCE = {};

    private final CodeSettings settings;
    private final Installation installation;
    private final CodePool pool;

    CodeCandidates(CodeSettings settings, Installation installation, CodePool pool) {
        this.settings = settings;
        this.installation = installation;
        this.pool = pool;
    }

    /**
     * Null where the attempt spells a reserved word.
     *
     * @param link everything that makes the link what it is
     */
    public @Nullable ShortCode candidate(CodeRequest request, Supplier<byte[]> link, byte[] requestId, int attempt) {
        if (request.custom() != null) {
            return request.custom();
        }
        Alphabet alphabet = request.readable() ? Alphabet.READABLE : settings.alphabet();
        CodeGenerator generator = new CodeGenerator(alphabet, settings.hash(), installation.key("codes"));
        int length = request.length();
        String code = switch (request.strategy()) {
            case HASH ->
                generator.hashed(
                        link.get(),
                        attempt,
                        request.reuse() && attempt < SHARED_ATTEMPTS ? NO_NONCE : requestId,
                        length);
            case RANDOM -> generator.random(requestId, attempt, length);
            case POOL ->
                pooled(generator, request, attempt).orElseGet(() -> generator.random(requestId, attempt, length));
        };
        return ShortCode.parseOrNull(code);
    }

    private Optional<String> pooled(CodeGenerator generator, CodeRequest request, int attempt) {
        Long reserved = request.poolNumber();
        if (reserved == null) {
            return generator.pooled(pool.take(request.length()), request.length());
        }
        return attempt == 0 ? generator.pooled(reserved, request.length()) : Optional.empty();
    }
}
