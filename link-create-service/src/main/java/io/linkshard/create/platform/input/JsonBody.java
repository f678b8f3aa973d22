package io.linkshard.create.platform.input;

import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.web.MemoryBudget;
import jakarta.servlet.http.HttpServletRequest;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamContext;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * Reads a request's body as one JSON object, within limits. A tree can take thirty times the bytes of its text. So the
 * body is first counted as it arrives, and the tree is built only once the {@link MemoryBudget} has room for it.
 */
public final class JsonBody {
    private static final Limits ORDINARY = new Limits(256 << 10, 100_000, null, 0);

    /** A buffer that doubles, and its final copy. */
    private static final int HEAP_PER_ARRIVING_BYTE = 3;

    /** The text, its tree, what is made of that for MySQL and Redis, the answer, and the answer's stored copy. */
    private static final int HEAP_PER_BYTE = 8;

    private static final int HEAP_PER_TOKEN = 100;

    private static final JsonMapper STRICT = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    /**
     * @param tokens names, values and brackets
     * @param list a field of the object that may have {@code items} items at most
     */
    public record Limits(int bytes, int tokens, @Nullable String list, int items) {}

    private JsonBody() {}

    public static ObjectNode read(HttpServletRequest request) {
        return read(request, ORDINARY);
    }

    public static ObjectNode read(HttpServletRequest request, Limits limits) {
        if (request.getContentLengthLong() > limits.bytes()) {
            throw tooLarge(limits);
        }
        JsonNode body;
        try {
            body = STRICT.readTree(receive(new ChargedBody(request, limits), limits));
        } catch (JacksonException e) {
            TokenStreamLocation at = e.getLocation();
            String cause = String.valueOf(e.getOriginalMessage()).replaceFirst("(?s) \\((start marker|for ).*", "");
            String quoted = Text.abbreviate(cause, 200);
            throw ApiException.invalid(
                    "body",
                    at == null
                            ? Message.of("web.not-json", quoted)
                            : Message.of("web.not-json-at", at.getLineNr(), at.getColumnNr(), quoted));
        }
        if (body instanceof ObjectNode object) {
            return object;
        }
        throw ApiException.invalid("body", Message.of("web.body-not-an-object"));
    }

    private static byte[] receive(ChargedBody body, Limits limits) {
        // Not the strict parser, which would keep every name to find duplicates.
        try (JsonParser parser = JsonMapper.shared().createParser(body)) {
            return body.bytes(countTokens(parser, limits));
        } catch (ApiException | JacksonException e) {
            body.discard();
            throw e;
        }
    }

    private static long countTokens(JsonParser parser, Limits limits) {
        long tokens = 0;
        while (parser.nextToken() != null) {
            TokenStreamContext at = parser.streamReadContext();
            String list = limits.list();
            if (list != null
                    && at.inArray()
                    && at.getNestingDepth() == 2
                    && at.getEntryCount() > limits.items()
                    && list.equals(at.getParent().currentName())) {
                throw ApiException.invalid(list, Message.of("input.too-many-items", limits.items()));
            }
            if (++tokens > limits.tokens()) {
                throw new ApiException(ErrorType.TOO_LARGE, Message.of("web.too-many-tokens", limits.tokens()));
            }
        }
        return tokens;
    }

    private static ApiException tooLarge(Limits limits) {
        String size = limits.bytes() >= 1 << 20 ? (limits.bytes() >> 20) + " MiB" : (limits.bytes() >> 10) + " KiB";
        return new ApiException(ErrorType.TOO_LARGE, Message.of("web.body-too-large", size));
    }

    /** Keeps what is read through it. Only bytes that have arrived are charged, so a stalled body holds little. */
    private static final class ChargedBody extends InputStream {
        private final HttpServletRequest request;
        private final Limits limits;
        private final MemoryBudget.Lease memory;
        private ByteArrayOutputStream kept = new ByteArrayOutputStream();
        private long size;
        private boolean broken;

        ChargedBody(HttpServletRequest request, Limits limits) {
            this.request = request;
            this.limits = limits;
            memory = MemoryBudget.Lease.of(request);
        }

        @Override
        public int read() {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }

        @Override
        public int read(byte[] into, int offset, int length) {
            int count = next(into, offset, length);
            if (count > 0) {
                memory.reserve(HEAP_PER_ARRIVING_BYTE * size);
                kept.write(into, offset, count);
            }
            return count;
        }

        byte[] bytes(long tokens) {
            memory.reserve(HEAP_PER_BYTE * size + HEAP_PER_TOKEN * tokens);
            return kept.toByteArray();
        }

        /** Reads on to the end: most clients would see a reset connection, and not the error, while they still send. */
        void discard() {
            kept = new ByteArrayOutputStream();
            memory.close();
            byte[] block = new byte[8192];
            for (int count = 0; count >= 0 && !broken; ) {
                count = next(block, 0, block.length);
            }
        }

        private int next(byte[] into, int offset, int length) {
            try {
                int count = request.getInputStream().read(into, offset, length);
                size += Math.max(0, count);
                if (size > limits.bytes()) {
                    broken = true;
                    throw tooLarge(limits);
                }
                return count;
            } catch (IOException e) {
                broken = true;
                throw ApiException.invalid("body", Message.of("web.body-incomplete"));
            }
        }
    }
}
