package io.linkshard.redirect.visit;

import io.linkshard.common.entry.Directory;
import io.linkshard.common.entry.LinkEntry;
import io.linkshard.redirect.page.Page;
import io.linkshard.redirect.page.Pages;
import io.netty.handler.codec.http.HttpHeaderNames;
import org.springframework.stereotype.Component;

/** The answers that are pages, each with its status, in the visitor's language. */
@Component
record Notices(Pages pages) {
    private static final long RETRY_SECONDS = 2;

    Answer notFound(Request request, Directory.Domain domain) {
        return domain.notFoundUrl() != null
                ? Answer.redirect(Outcome.NOT_FOUND, 302, domain.notFoundUrl(), 0)
                : Answer.page(Outcome.NOT_FOUND, 404, edition(request).plain(Page.NOT_FOUND), 0);
    }

    Answer gone(Request request) {
        return Answer.page(Outcome.GONE, 410, edition(request).plain(Page.GONE), 0);
    }

    Answer unavailable(Request request) {
        return Answer.page(Outcome.UNAVAILABLE, 503, edition(request).plain(Page.UNAVAILABLE), RETRY_SECONDS);
    }

    /** What stands before a link's destination: the password form, or else the neutral page. */
    Answer gate(Request request, LinkEntry entry) {
        return Answer.page(
                Outcome.PAGE, 200, edition(request).plain(entry.password() ? Page.PASSWORD : Page.NEUTRAL), 0);
    }

    Answer preview(Request request, String destination, boolean varies) {
        return Answer.page(Outcome.PAGE, 200, edition(request).preview(destination, varies), 0);
    }

    Answer wrongPassword(Request request) {
        return Answer.page(Outcome.DENIED, 403, edition(request).wrongPassword(), 0);
    }

    Answer tooManyAttempts(Request request, long retryAfter) {
        return Answer.page(Outcome.DENIED, 429, edition(request).tooManyAttempts(), Math.max(1, retryAfter));
    }

    private Pages.Edition edition(Request request) {
        return pages.in(request.headers().get(HttpHeaderNames.ACCEPT_LANGUAGE));
    }
}
