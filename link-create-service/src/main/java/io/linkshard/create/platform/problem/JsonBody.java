package io.linkshard.create.platform.problem;

import io.linkshard.create.platform.message.Message;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Reads a request's body as one JSON object, within a limit. */
public final class JsonBody {
    public static final int LIMIT = 256 * 1024;

    private static final JsonMapper STRICT = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    private JsonBody() {}

    public static ObjectNode read(HttpServletRequest request) {
        return read(request, LIMIT);
    }

    public static ObjectNode read(HttpServletRequest request, int limit) {
        JsonNode body;
        try {
            body = STRICT.readTree(bytes(request, limit));
        } catch (JacksonException e) {
            TokenStreamLocation at = e.getLocation();
            String where = at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
            String cause = String.valueOf(e.getOriginalMessage()).replaceFirst("(?s) \\((start marker|for ).*", "");
            throw ApiException.invalid("body", "is not valid JSON" + where + ": " + Fields.abbreviate(cause, 200));
        }
        if (body instanceof ObjectNode object) {
            return object;
        }
        throw ApiException.invalid("body", Message.of("web.body-not-an-object"));
    }

    public static byte[] bytes(HttpServletRequest request, int limit) {
        try {
            if (request.getContentLengthLong() <= limit) {
                byte[] bytes = request.getInputStream().readNBytes(limit + 1);
                if (bytes.length <= limit) {
                    return bytes;
                }
            }
        } catch (IOException e) {
            throw ApiException.invalid("body", Message.of("web.body-incomplete"));
        }
        String size = limit >= 1 << 20 ? (limit >> 20) + " MiB" : (limit >> 10) + " KiB";
        throw new ApiException(ErrorType.TOO_LARGE, Message.of("web.body-too-large", size));
    }
}
