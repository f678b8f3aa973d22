package io.linkshard.redirect.visit;

import io.linkshard.common.entry.Directory;
import io.linkshard.common.entry.LinkEntry;
import io.linkshard.common.entry.Preview;
import io.linkshard.redirect.page.VisitorPage;
import io.linkshard.redirect.page.VisitorPages;
import io.netty.handler.codec.http.HttpHeaderNames;
import org.springframework.stereotype.Component;

/** The answers that are pages, each with its status, in the visitor's language. */
@Component
record PageAnswers(VisitorPages pages) {
    private static final long RETRY_SECONDS = 2;

    Answer notFound(VisitRequest request, Directory.Domain domain) {
        return domain.notFoundUrl() != null
                ? Answer.redirect(VisitOutcome.NOT_FOUND, 302, domain.notFoundUrl(), 0)
                : Answer.page(VisitOutcome.NOT_FOUND, 404, translation(request).plain(VisitorPage.NOT_FOUND), 0);
    }

    Answer gone(VisitRequest request) {
        return Answer.page(VisitOutcome.GONE, 410, translation(request).plain(VisitorPage.GONE), 0);
    }

    Answer unavailable(VisitRequest request) {
        return Answer.page(
                VisitOutcome.UNAVAILABLE, 503, translation(request).plain(VisitorPage.UNAVAILABLE), RETRY_SECONDS);
    }

    /** The page that a visitor must pass to reach the destination: the password form, or else the neutral page. */
    Answer interstitial(VisitRequest request, LinkEntry entry) {
        return Answer.page(
                VisitOutcome.PAGE,
                200,
                translation(request).plain(entry.password() ? VisitorPage.PASSWORD : VisitorPage.NEUTRAL),
                0);
    }

    Answer preview(VisitRequest request, String destination, boolean varies) {
        return Answer.page(VisitOutcome.PAGE, 200, translation(request).preview(destination, varies), 0);
    }

    Answer card(VisitRequest request, Preview preview) {
        return Answer.page(VisitOutcome.PAGE, 200, translation(request).card(preview), 0);
    }

    Answer wrongPassword(VisitRequest request) {
        return Answer.page(VisitOutcome.DENIED, 403, translation(request).wrongPassword(), 0);
    }

    Answer tooManyAttempts(VisitRequest request, long retryAfter) {
        return Answer.page(VisitOutcome.DENIED, 429, translation(request).tooManyAttempts(), Math.max(1, retryAfter));
    }

    private VisitorPages.Translation translation(VisitRequest request) {
        return pages.in(request.headers().get(HttpHeaderNames.ACCEPT_LANGUAGE));
    }
}
