package io.linkshard.create.platform.web;

import static java.util.Objects.requireNonNullElse;

import io.linkshard.common.net.Addresses;
import io.linkshard.common.net.TrustedProxies;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Collections;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;

/**
 * Where a request came from, as far as may be kept.
 *
 * @param address masked to its network
 * @param device {@code mobile}, {@code desktop} or {@code program}
 */
public record Client(@Nullable String address, String device) {

    public static Client of(HttpServletRequest request, TrustedProxies proxies) {
        byte[] peer = Addresses.parse(request.getRemoteAddr());
        String forwardedFor = String.join(",", Collections.list(request.getHeaders("X-Forwarded-For")));
        String agent = requireNonNullElse(request.getHeader(HttpHeaders.USER_AGENT), "");
        String device = agent.contains("Mobi") ? "mobile" : agent.startsWith("Mozilla/") ? "desktop" : "program";
        return new Client(peer == null ? null : Addresses.mask(proxies.client(peer, forwardedFor)), device);
    }
}
