package io.linkshard.create.shlink;

import io.linkshard.common.Json;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import tools.jackson.databind.node.ObjectNode;

/** An error that has a type of its own in Shlink's API. */
final class ShlinkException extends RuntimeException {
    private final int status;
    private final ObjectNode problem;

    /** @param type the end of its URI, such as {@code tag-not-found} */
    ShlinkException(int status, String type, String title, Message detail) {
        super(detail.english(), null, false, false);
        this.status = status;
        problem = Json.MAPPER
                .createObjectNode()
                .put("type", "https://shlink.io/api/error/" + type)
                .put("title", title)
                .put("status", status)
                .put("detail", detail.english());
    }

    /** For a field or a parameter that Shlink has and we lack. */
    static ApiException unsupported(String field) {
        return ApiException.invalid(field, Message.of("shlink.unsupported"));
    }

    /** Adds a field to the problem document, unless the value is null. */
    ShlinkException with(String field, @Nullable Object value) {
        if (value != null) {
            problem.set(field, Json.MAPPER.valueToTree(value));
        }
        return this;
    }

    void send(HttpServletResponse response) throws IOException {
        response.setStatus(status);
        response.setContentType(MediaType.APPLICATION_PROBLEM_JSON_VALUE);
        response.getOutputStream().write(Json.write(problem));
    }
}
