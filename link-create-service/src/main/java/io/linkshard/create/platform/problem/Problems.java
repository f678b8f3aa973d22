package io.linkshard.create.platform.problem;

import static java.util.Objects.requireNonNullElse;

import io.linkshard.common.Json;
import io.linkshard.create.platform.message.Message;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.stream.Stream;
import org.apache.catalina.connector.ClientAbortException;
import org.apache.tomcat.util.http.InvalidParameterException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.web.ErrorResponse;
import org.springframework.web.bind.MissingServletRequestParameterException;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.context.request.async.AsyncRequestNotUsableException;
import org.springframework.web.method.annotation.MethodArgumentTypeMismatchException;

/** Turns every exception into a problem document, whatever the request's Accept header says. */
@RestControllerAdvice
public class Problems {
    private static final Logger log = LoggerFactory.getLogger(Problems.class);

    /** For filters, which run outside the reach of exception handlers. */
    public static void send(HttpServletResponse response, Exception failure) throws IOException {
        if (connectionBroke(response, failure)) {
            return;
        }
        ApiException known = explain(failure);
        if (response.isCommitted()) {
            throw new IOException("The response was under way", failure);
        }
        response.resetBuffer();
        response.setStatus(known.type().status());
        response.setContentType(MediaType.APPLICATION_PROBLEM_JSON_VALUE);
        setRetryAfter(response, known);
        if (known.type() == ErrorType.UNAUTHENTICATED) {
            response.setHeader(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
        }
        if (failure instanceof ErrorResponse standard) {
            standard.getHeaders().forEach((name, values) -> response.setHeader(name, String.join(", ", values)));
        }
        response.getOutputStream().write(Json.write(known.problem()));
    }

    public static void setRetryAfter(HttpServletResponse response, ApiException error) {
        Duration wait = error.retryAfter();
        if (wait != null) {
            response.setHeader(HttpHeaders.RETRY_AFTER, Long.toString(Math.max(1, (wait.toMillis() + 999) / 1000)));
        }
    }

    /** What to tell a caller of this failure. One that is our own fault is logged here. */
    public static ApiException explain(Exception failure) {
        if (failure instanceof ApiException known) {
            return known;
        }
        if (failure instanceof MethodArgumentTypeMismatchException mismatch) {
            return ApiException.invalid(mismatch.getName(), Message.of("problem.wrong-type"));
        }
        if (failure instanceof MissingServletRequestParameterException missing) {
            return ApiException.invalid(missing.getParameterName(), Message.of("input.required"));
        }
        if (failure instanceof InvalidParameterException broken) {
            return broken.getErrorCode() == ErrorType.TOO_LARGE.status()
                    ? new ApiException(ErrorType.TOO_LARGE, Message.of("problem.form-too-large"))
                    : ApiException.invalid("query", Message.of("problem.query-encoding"));
        }
        if (failure instanceof ErrorResponse standard
                && standard.getStatusCode().is4xxClientError()) {
            ErrorType type = Stream.of(ErrorType.values())
                    .filter(t -> t.status() == standard.getStatusCode().value())
                    .findFirst()
                    .orElse(ErrorType.INVALID_INPUT);
            return type == ErrorType.NOT_FOUND
                    ? ApiException.notFound(Message.of("problem.no-such-route"))
                    : new ApiException(
                            type,
                            Message.verbatim(
                                    requireNonNullElse(standard.getBody().getDetail(), type.title())));
        }
        if (Outages.isOutage(failure)) {
            return ApiException.unavailable();
        }
        log.error("A request failed", failure);
        return new ApiException(ErrorType.INTERNAL, Message.of("problem.internal"));
    }

    /**
     * Whether the client went away or was too slow, which leaves nothing to send and nothing to log. When reading a body
     * fails, Tomcat commits the response with 400 or 408.
     */
    public static boolean connectionBroke(HttpServletResponse response, Throwable failure) {
        if (!response.isCommitted()) {
            return false;
        }
        if (response.getStatus() == HttpServletResponse.SC_BAD_REQUEST
                || response.getStatus() == HttpServletResponse.SC_REQUEST_TIMEOUT) {
            return true;
        }
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof ClientAbortException) {
                return true;
            }
        }
        return false;
    }

    @ExceptionHandler
    void handle(Exception failure, HttpServletResponse response) throws IOException {
        if (!(failure instanceof AsyncRequestNotUsableException)) {
            send(response, failure);
        }
    }
}
