package io.linkshard.create.redirectapi;

import io.linkshard.common.Json;
import io.linkshard.create.platform.input.JsonBody;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import jakarta.servlet.http.HttpServletRequest;
import tools.jackson.core.JacksonException;

/** Reads the body of a redirect node's request. */
public final class InternalBody {
    private InternalBody() {}

    public static <T> T read(HttpServletRequest request, Class<T> type) {
        try {
            return Json.MAPPER.treeToValue(JsonBody.read(request), type);
        } catch (JacksonException e) {
            throw ApiException.invalid("body", Message.of("redirectapi.wrong-body"));
        }
    }
}
