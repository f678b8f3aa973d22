package io.linkshard.create.console;

import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.Problems;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.function.Supplier;
import org.springframework.web.servlet.FlashMap;
import org.springframework.web.servlet.support.RequestContextUtils;

/** A submitted form, and the way back to a page that says how it went. Controller methods declare it as a parameter. */
final class Post {
    static final String REFUSED = "refusedForm";

    private final HttpServletRequest request;
    private final Form form;

    Post(HttpServletRequest request) {
        this.request = request;
        form = Form.of(request);
    }

    Form form() {
        return form;
    }

    Ui ui() {
        return Ui.of(request);
    }

    /** Runs the action and returns to the page, which then shows either the message or the form with its faults. */
    String attempt(String page, String messageKey, Runnable action) {
        return attempt(page, () -> {
            action.run();
            return done(page, ui().text(messageKey));
        });
    }

    /** @param action returns the view to go on to */
    String attempt(String pageIfRefused, Supplier<String> action) {
        try {
            return action.get();
        } catch (RuntimeException e) {
            ApiException refusal = Problems.explain(e);
            if (form.name().isEmpty()) {
                flash().put("alert", ui().explain(refusal));
            } else {
                flash().put(REFUSED, form.refuse(refusal).withoutPasswords());
            }
            return "redirect:" + pageIfRefused;
        }
    }

    String done(String page, String notice) {
        flash().put("notice", notice);
        return "redirect:" + page;
    }

    /** For a page that answers at once, without a redirect. A link's password stays, or the next try would lack it. */
    Form refused(RuntimeException failure, HttpServletResponse response) {
        ApiException refusal = Problems.explain(failure);
        response.setStatus(refusal.type().status());
        return form.refuse(refusal);
    }

    private FlashMap flash() {
        return RequestContextUtils.getOutputFlashMap(request);
    }
}
