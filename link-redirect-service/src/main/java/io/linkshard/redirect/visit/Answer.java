package io.linkshard.redirect.visit;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * An HTTP response, for either the fast path or Reactor Netty to write.
 *
 * @param location ASCII, free of control characters
 * @param maxAge the seconds for which a browser may keep it
 * @param retryAfter in seconds, or 0
 */
@SuppressWarnings("ArrayRecordComponent") // pages are shared and only ever read
public record Answer(
        VisitOutcome outcome,
        int status,
        @Nullable String location,
        long maxAge,
        long retryAfter,
        @Nullable String contentType,
        byte[] body) {

    private static final byte[] EMPTY = {};
    private static final long DAY = 86_400;

    /** Crawlers are let in: chat apps that obey this file could otherwise show no preview. */
    static final Answer ROBOTS = new Answer(
            VisitOutcome.OTHER, 200, null, DAY, 0, "text/plain", "User-agent: *\nDisallow:\n".getBytes(US_ASCII));

    static final Answer NO_ICON = new Answer(VisitOutcome.OTHER, 204, null, DAY, 0, null, EMPTY);

    static final Answer YES = new Answer(VisitOutcome.OTHER, 200, null, 0, 0, null, EMPTY);
    static final Answer NOT_READY = new Answer(VisitOutcome.OTHER, 503, null, 0, 1, null, EMPTY);

    public static Answer error(int status, String reason) {
        return new Answer(VisitOutcome.OTHER, status, null, 0, 0, "text/plain", (reason + "\n").getBytes(US_ASCII));
    }

    /** Apple and Google follow no redirect for these files, so a missing one never leads to the not-found URL. */
    static Answer appLinks(@Nullable String json) {
        return json == null
                ? error(404, "This domain has no such file.")
                : new Answer(VisitOutcome.OTHER, 200, null, 0, 0, "application/json", json.getBytes(UTF_8));
    }

    static Answer redirect(VisitOutcome outcome, int status, String location, long maxAge) {
        return new Answer(outcome, status, location, maxAge, 0, null, EMPTY);
    }

    static Answer page(VisitOutcome outcome, int status, byte[] html, long retryAfter) {
        return new Answer(outcome, status, null, 0, retryAfter, "text/html; charset=utf-8", html);
    }

    /** Gives the headers, with their names in the usual capitals. */
    public void headers(BiConsumer<String, String> header) {
        if (location != null) {
            header.accept("Location", location);
        }
        header.accept("Cache-Control", maxAge == 0 ? "no-store" : "private, max-age=" + maxAge);
        if (status != 204) {
            header.accept("Content-Length", body.length == 0 ? "0" : Integer.toString(body.length));
        }
        if (retryAfter > 0) {
            header.accept("Retry-After", Long.toString(retryAfter));
        }
        if (status == 405) {
            header.accept("Allow", "GET, HEAD, POST");
        }
        if (contentType != null) {
            header.accept("Content-Type", contentType);
            header.accept("X-Content-Type-Options", "nosniff");
            header.accept("Content-Security-Policy", "frame-ancestors 'none'; base-uri 'none'");
            header.accept("Referrer-Policy", "no-referrer");
        }
    }
}
