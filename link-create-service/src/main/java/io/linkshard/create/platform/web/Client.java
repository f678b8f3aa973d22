package io.linkshard.create.platform.web;

import io.linkshard.common.net.ClientAddress;
import io.linkshard.common.net.IpAddresses;
import io.linkshard.common.net.TrustedProxies;
import io.linkshard.common.useragent.UserAgent;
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
        byte[] peer = IpAddresses.parse(request.getRemoteAddr());
        String address = peer == null
                ? null
                : new ClientAddress(proxies, peer, name -> Collections.list(request.getHeaders(name))).masked();
        UserAgent agent = UserAgent.of(request.getHeader(HttpHeaders.USER_AGENT));
        boolean handheld =
                agent.formFactor().equals("mobile") || agent.formFactor().equals("tablet");
        return new Client(address, handheld ? "mobile" : agent.browser() ? "desktop" : "program");
    }
}
