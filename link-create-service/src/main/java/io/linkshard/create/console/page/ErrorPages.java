package io.linkshard.create.console.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.common.internal.InternalApi;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.Problems;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;
import org.springframework.core.Ordered;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;
import org.springframework.web.context.request.async.AsyncRequestNotUsableException;
import org.springframework.web.servlet.HandlerExceptionResolver;
import org.springframework.web.servlet.ModelAndView;
import org.thymeleaf.ITemplateEngine;
import org.thymeleaf.context.Context;

/** Answers the console's failures with a page, ahead of the API's problem documents. It needs no database. */
@Component
@InRole(ServiceRole.API)
public final class ErrorPages implements HandlerExceptionResolver, Ordered {
    /** Also for every other page of the console. */
    public static final String CONTENT_SECURITY_POLICY =
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:;"
                    + " connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

    private static final Set<Integer> STATUSES_WITH_TITLE = Set.of(401, 403, 404, 409, 413, 429, 500, 503);

    private final ITemplateEngine templates;

    public ErrorPages(ITemplateEngine templates) {
        this.templates = templates;
    }

    /** Whether a page's script is asking, which shows a failure as one line. */
    public static boolean fromScript(HttpServletRequest request) {
        return request.getHeader("HX-Request") != null;
    }

    public void send(HttpServletRequest request, HttpServletResponse response, Exception failure) throws IOException {
        if (Problems.connectionBroke(response, failure)) {
            return;
        }
        if (response.isCommitted()) {
            throw new IOException("The response was under way", failure);
        }
        Ui ui = Ui.of(request);
        ApiException known = Problems.explain(failure);
        int status = known.type().status();
        String detail = status == 404 ? ui.text("error.not-found") : ui.explain(known);
        String requestId = MDC.get("requestId");

        Context page = new Context(ui.locale());
        page.setVariable("ui", ui);
        page.setVariable("status", STATUSES_WITH_TITLE.contains(status) ? status : 400);
        page.setVariable("detail", detail);
        page.setVariable("requestId", status == 500 ? requestId : null);
        page.setVariable("retry", status >= 500 && request.getMethod().equals("GET") ? ui.here() : null);

        response.reset();
        response.setStatus(status);
        response.setHeader(InternalApi.REQUEST_ID_HEADER, requestId);
        response.setHeader("Content-Security-Policy", CONTENT_SECURITY_POLICY);
        response.setHeader("X-Content-Type-Options", "nosniff");
        response.setHeader(HttpHeaders.CACHE_CONTROL, "no-store");
        Duration wait = known.retryAfter();
        if (wait != null) {
            response.setHeader(HttpHeaders.RETRY_AFTER, Long.toString(Math.max(1, wait.toSeconds())));
        }
        response.setContentType((fromScript(request) ? "text/plain" : "text/html") + ";charset=UTF-8");
        response.getOutputStream()
                .write((fromScript(request) ? detail : templates.process("failure", page)).getBytes(UTF_8));
    }

    @Override
    public @Nullable ModelAndView resolveException(
            HttpServletRequest request, HttpServletResponse response, @Nullable Object handler, Exception failure) {
        if (request.getAttribute(Ui.ATTRIBUTE) == null
                || response.isCommitted()
                || failure instanceof AsyncRequestNotUsableException) {
            return null;
        }
        try {
            send(request, response, failure);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new ModelAndView();
    }

    @Override
    public int getOrder() {
        return HIGHEST_PRECEDENCE;
    }
}
