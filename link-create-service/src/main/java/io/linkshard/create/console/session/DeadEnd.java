package io.linkshard.create.console.session;

import io.linkshard.create.console.page.Ui;
import io.linkshard.create.platform.problem.ApiException;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Duration;
import org.springframework.http.HttpHeaders;
import org.springframework.ui.Model;

/** The page for a way in that is closed. Unlike an error page it says why also for a 404, and leads to the sign-in. */
final class DeadEnd {
    private DeadEnd() {}

    static String show(ApiException reason, Ui ui, Model model, HttpServletResponse response) {
        response.setStatus(reason.type().status());
        Duration wait = reason.retryAfter();
        if (wait != null) {
            response.setHeader(HttpHeaders.RETRY_AFTER, Long.toString(Math.max(1, wait.toSeconds())));
        }
        model.addAttribute("reason", ui.explain(reason));
        return "dead-end";
    }
}
