package io.linkshard.create.shlink;

import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.Problem;
import io.linkshard.create.platform.problem.Problems;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.context.request.async.AsyncRequestNotUsableException;

/** Gives errors Shlink's types, by which its clients tell them apart. One that Shlink does not know keeps ours. */
@RestControllerAdvice(basePackageClasses = ShlinkProblems.class)
@Order(Ordered.HIGHEST_PRECEDENCE)
class ShlinkProblems {
    @ExceptionHandler
    void handle(Exception failure, HttpServletRequest request, HttpServletResponse response) throws IOException {
        if (failure instanceof AsyncRequestNotUsableException || Problems.connectionBroke(response, failure)) {
            return;
        }
        if (failure instanceof ShlinkException own) {
            own.send(response);
            return;
        }
        ApiException error = Problems.explain(failure);
        switch (error.type()) {
            case UNAUTHENTICATED -> unauthenticated(error, request).send(response);
            case INVALID_INPUT -> invalid(error).send(response);
            default -> Problems.send(response, error);
        }
    }

    private static ShlinkException unauthenticated(ApiException error, HttpServletRequest request) {
        return request.getHeader("X-Api-Key") != null || request.getParameter("apiKey") != null
                ? new ShlinkException(401, "invalid-api-key", "Invalid API key", error.detail())
                : new ShlinkException(401, "missing-authentication", "Invalid authorization", error.detail())
                        .with("expectedHeaders", List.of("X-Api-Key"));
    }

    private static ShlinkException invalid(ApiException error) {
        List<Problem.FieldError> renamed = error.errors().stream()
                .map(wrong -> new Problem.FieldError(ShlinkFields.theirName(wrong.field()), wrong.message()))
                .toList();
        Message detail = renamed.isEmpty()
                ? error.detail()
                : ApiException.invalid(renamed).detail();
        return new ShlinkException(400, "invalid-data", "Invalid data", detail)
                .with(
                        "invalidElements",
                        renamed.stream()
                                .map(Problem.FieldError::field)
                                .distinct()
                                .toList());
    }
}
