package io.linkshard.redirect.visitor;

import io.linkshard.common.click.ClickEvent;
import io.linkshard.common.net.ClientAddress;
import io.linkshard.common.net.TrustedProxies;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.util.AsciiString;
import java.net.InetAddress;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Copies the few headers that are kept of a request into a {@link Visitor}, which parses them later. */
@Component
public final class VisitorReader {
    private static final List<AsciiString> PURPOSES = Stream.of("sec-purpose", "purpose", "x-purpose", "x-moz")
            .map(AsciiString::cached)
            .toList();

    private final TrustedProxies proxies;
    private final AsciiString addressHeader;
    private final @Nullable AsciiString countryHeader;
    private final Counter ignored;

    VisitorReader(VisitorSettings settings, MeterRegistry meters) {
        proxies = new TrustedProxies(settings.trustedProxies(), settings.clientAddressHeader());
        addressHeader = AsciiString.cached(proxies.addressHeader());
        String header = settings.geo().countryHeader();
        countryHeader = header.isEmpty() ? null : AsciiString.cached(header);
        ignored = Counter.builder("link.forwarding.ignored")
                .description("Visits with a forwarded address from a peer that is no trusted proxy")
                .register(meters);
    }

    public Visitor of(InetAddress peer, HttpHeaders headers) {
        ClientAddress address = new ClientAddress(proxies, peer.getAddress(), headers::getAll);
        String country = null;
        if (address.viaTrustedProxy()) {
            country = countryHeader == null ? null : truncate(headers.get(countryHeader));
        } else if (headers.contains(addressHeader)) {
            ignored.increment();
        }
        return new Visitor(
                address,
                truncate(headers.get(HttpHeaderNames.USER_AGENT)),
                truncate(headers.get(HttpHeaderNames.REFERER)),
                truncate(headers.get(HttpHeaderNames.ACCEPT)),
                truncate(headers.get(HttpHeaderNames.ACCEPT_LANGUAGE)),
                country,
                isPrefetch(headers));
    }

    private static boolean isPrefetch(HttpHeaders headers) {
        for (int i = 0; i < PURPOSES.size(); i++) {
            String purpose = headers.get(PURPOSES.get(i));
            // prefetch, prerender or preview
            if (purpose != null && purpose.regionMatches(true, 0, "pre", 0, 3)) {
                return true;
            }
        }
        return false;
    }

    private static @Nullable String truncate(@Nullable String header) {
        return header == null || header.length() <= ClickEvent.MAX_HEADER
                ? header
                : header.substring(0, ClickEvent.MAX_HEADER);
    }
}
