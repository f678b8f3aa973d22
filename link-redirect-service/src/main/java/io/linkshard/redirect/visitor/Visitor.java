package io.linkshard.redirect.visitor;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.common.geo.GeoLocation;
import io.linkshard.common.net.ClientAddress;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** A few raw headers of one request, cut to size. Each is read only when asked for, mostly off the event loop. */
public final class Visitor {
    private final ClientAddress address;
    private final @Nullable String userAgent;
    private final @Nullable String referrer;
    private final @Nullable String accept;
    private final @Nullable String acceptLanguage;
    private final @Nullable String country;
    private final boolean prefetch;

    Visitor(
            ClientAddress address,
            @Nullable String userAgent,
            @Nullable String referrer,
            @Nullable String accept,
            @Nullable String acceptLanguage,
            @Nullable String country,
            boolean prefetch) {
        this.address = address;
        this.userAgent = userAgent;
        this.referrer = referrer;
        this.accept = accept;
        this.acceptLanguage = acceptLanguage;
        this.country = country;
        this.prefetch = prefetch;
    }

    /** The full address, which must not leave this node. */
    public byte[] address() {
        return address.full();
    }

    public @Nullable String userAgent() {
        return text(userAgent);
    }

    public @Nullable String referrer() {
        return text(referrer);
    }

    /** The most wanted language tag, in lower case. */
    public @Nullable String language() {
        return AcceptLanguage.best(acceptLanguage, tag -> true);
    }

    /** The ISO 3166 code that a trusted proxy gave. */
    public @Nullable String country() {
        String code = GeoLocation.countryCode(country);
        return code.isEmpty() ? null : code;
    }

    /** Whether the browser said that it is only fetching ahead. */
    public boolean prefetch() {
        return prefetch;
    }

    /**
     * Whether the request has a browser's name, and lacks a header that every browser sends when it opens a link. Others,
     * such as Sec-Fetch-Mode, are sent only over HTTPS, and Accept-Encoding is removed by some proxies.
     */
    public boolean bareHeaders() {
        return userAgent != null
                && userAgent.startsWith("Mozilla/")
                && (accept == null
                        || !accept.contains("text/html")
                        || acceptLanguage == null
                        || acceptLanguage.length() < 2);
    }

    /** A header arrives as one character a byte; whatever is not ASCII is most likely UTF-8. */
    private static @Nullable String text(@Nullable String header) {
        return header == null || header.isEmpty()
                ? null
                : new String(header.getBytes(StandardCharsets.ISO_8859_1), UTF_8);
    }
}
