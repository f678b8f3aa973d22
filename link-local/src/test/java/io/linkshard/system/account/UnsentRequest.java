package io.linkshard.system.account;

import io.linkshard.system.Http;
import io.linkshard.system.Response;
import java.util.LinkedHashMap;
import java.util.Map;
import tools.jackson.databind.node.ObjectNode;

/**
 * A request that is yet to be sent.
 *
 * @param body as for {@link Http#send}
 */
record UnsentRequest(Route route, String path, Object body) {
    UnsentRequest withBody(Object other) {
        return new UnsentRequest(route, path, other);
    }

    UnsentRequest withPath(String other) {
        return new UnsentRequest(route, other, body);
    }

    UnsentRequest withQuery(String name, String value) {
        return withPath(path + "?" + name + "=" + Http.encode(value));
    }

    Response sendAs(Http client) {
        if (body instanceof ObjectNode fields && route.bodyType().contains("form-urlencoded")) {
            Map<String, String> form = new LinkedHashMap<>();
            fields.forEachEntry((name, value) -> form.put(name, value.asString()));
            return client.postForm(path, form);
        }
        return client.header("Content-Type", route.bodyType()).send(route.method(), path, body);
    }
}
