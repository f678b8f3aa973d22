package io.linkshard.create.console.page;

import io.linkshard.create.console.ConsolePaths;
import io.linkshard.create.console.form.Form;
import io.linkshard.create.console.form.FormBinder;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.Problems;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.function.Supplier;
import org.springframework.web.servlet.FlashMap;
import org.springframework.web.servlet.support.RequestContextUtils;

/** A submitted form, and the way back to a page that says how it went. Controller methods declare it as a parameter. */
public final class Submission {
    static final String REFUSED = "refusedForm";

    private final HttpServletRequest request;
    private final Form form;

    public Submission(HttpServletRequest request) {
        this.request = request;
        form = Form.of(request.getParameterMap());
    }

    public Form form() {
        return form;
    }

    public Ui ui() {
        return Ui.of(request);
    }

    /** The page that the form says it came from. */
    public String back(String otherwise) {
        return ConsolePaths.own(form.value("back"), otherwise);
    }

    /** The form as the API's request that makes something. */
    public <T extends Record> Input<T> request(Class<T> type) {
        return Input.ofJson(new FormBinder(form, ui().zone()).request(type), type);
    }

    /** What the user changed, as the API's merge patch. */
    public <T extends Record> Input<T> changes(Class<T> type) {
        return Input.ofJson(new FormBinder(form, ui().zone()).changes(type), type);
    }

    /** Runs the action and returns to the page, which then shows either the message or the form with its errors. */
    public String attempt(String page, String messageKey, Runnable action) {
        return attempt(page, () -> {
            action.run();
            return done(page, ui().text(messageKey));
        });
    }

    /** @param action returns the view to go on to */
    public String attempt(String pageIfRefused, Supplier<String> action) {
        try {
            return action.get();
        } catch (RuntimeException e) {
            ApiException refusal = Problems.explain(e);
            if (form.name().isEmpty()) {
                flash().put("alert", ui().explain(refusal));
            } else {
                flash().put(REFUSED, form.refuse(refusal, ui()).withoutPasswords());
            }
            return "redirect:" + pageIfRefused;
        }
    }

    public String done(String page, String notice) {
        flash().put("notice", notice);
        return "redirect:" + page;
    }

    /** @param undoAddress where the message's Undo button posts */
    public String done(String page, String notice, String undoAddress) {
        flash().put("undo", undoAddress);
        return done(page, notice);
    }

    /** For a page that answers at once, without a redirect. A link's password stays, or the next try would lack it. */
    public Form refused(RuntimeException failure, HttpServletResponse response) {
        ApiException refusal = Problems.explain(failure);
        response.setStatus(refusal.type().status());
        return form.refuse(refusal, ui());
    }

    private FlashMap flash() {
        return RequestContextUtils.getOutputFlashMap(request);
    }
}
