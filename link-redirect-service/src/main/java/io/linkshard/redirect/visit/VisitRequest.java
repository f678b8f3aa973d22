package io.linkshard.redirect.visit;

import io.linkshard.common.internal.InternalApi;
import io.linkshard.redirect.upstream.CreateServiceClient;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import java.net.InetAddress;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A request as it arrived.
 *
 * @param target the path and query, one character a byte
 * @param form the body of a POST, likewise
 */
public record VisitRequest(HttpMethod method, String target, HttpHeaders headers, InetAddress peer, String form) {
    private static final Pattern ID = Pattern.compile("[\\w-]{1,64}");

    boolean head() {
        return method.equals(HttpMethod.HEAD);
    }

    boolean post() {
        return method.equals(HttpMethod.POST);
    }

    @Nullable
    String password() {
        List<String> given = QueryString.values(form, "password");
        return given.isEmpty() ? null : given.get(0);
    }

    /** The id that a proxy gave the request, or a new one. */
    String id() {
        String given = headers.get(InternalApi.REQUEST_ID_HEADER);
        return given != null && ID.matcher(given).matches() ? given : CreateServiceClient.newRequestId();
    }

    @Override
    public String toString() {
        return method + " request";
    }
}
