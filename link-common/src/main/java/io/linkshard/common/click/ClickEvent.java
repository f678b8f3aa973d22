package io.linkshard.common.click;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.linkshard.common.Json;
import io.linkshard.common.code.LinkKey;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One visit, as a JSON record on the click topic. Other programs read this topic, so fields are only ever added.
 *
 * @param v the format's version, {@value #VERSION}
 * @param id 32 hex digits, unique to the visit and the same when it is sent again; the first 12 are its time, so that
 *     ids sort by time
 * @param time in milliseconds since 1970
 * @param domain the domain's id
 * @param group the link's group at the time of the click, as are {@code tags}
 * @param late whether the link had ended, so that the visit is no click
 * @param variant the destination of the variant that was served
 * @param referrer the Referer header, cut to {@value #MAX_HEADER} characters, as is {@code userAgent}
 * @param language the visitor's most wanted language tag, in lower case
 * @param country from a trusted proxy's header
 * @param address the visitor's network: IPv4 cut to 24 bits, IPv6 to 48
 * @param visitor 16 hex digits, a keyed hash of the full address and the user agent
 * @param prefetch whether the browser said that it was only fetching ahead
 * @param utm of the URL that the visitor was sent to; null if it has none
 * @param trigger {@value #QR} if the short URL came from a QR code that tracks its scans; otherwise null
 * @param bareHeaders whether the request had a browser's name without the headers that browsers send
 */
public record ClickEvent(
        int v,
        String id,
        long time,
        int domain,
        String code,
        long workspace,
        long group,
        List<String> tags,
        boolean late,
        @Nullable String variant,
        @Nullable String referrer,
        @Nullable String userAgent,
        @Nullable String language,
        @Nullable String country,
        @Nullable String address,
        String visitor,
        boolean prefetch,
        @Nullable Utm utm,
        @Nullable String trigger,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean bareHeaders) {
    public static final int VERSION = 1;
    public static final int MAX_HEADER = 512;
    public static final String QR = "qr";

    public ClickEvent {
        tags = Json.orEmpty(tags);
    }

    /** An event with only the fields of release 0.1.0. */
    public ClickEvent(
            int v,
            String id,
            long time,
            int domain,
            String code,
            long workspace,
            long group,
            List<String> tags,
            boolean late,
            @Nullable String variant,
            @Nullable String referrer,
            @Nullable String userAgent,
            @Nullable String language,
            @Nullable String country,
            @Nullable String address,
            String visitor,
            boolean prefetch) {
        this(
                v, id, time, domain, code, workspace, group, tags, late, variant, referrer, userAgent, language,
                country, address, visitor, prefetch, null, null, false);
    }

    public LinkKey key() {
        return LinkKey.of(domain, code);
    }
}
