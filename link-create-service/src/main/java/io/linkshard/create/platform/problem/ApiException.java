package io.linkshard.create.platform.problem;

import io.linkshard.create.platform.message.Message;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A failure whose cause the caller is told. */
public class ApiException extends RuntimeException {
    private final ErrorType type;
    private final Message detail;
    private final List<Problem.FieldError> errors;

    public ApiException(ErrorType type, Message detail) {
        this(type, detail, List.of());
    }

    public ApiException(ErrorType type, Message detail, List<Problem.FieldError> errors) {
        super(detail.english(), null, false, false);
        this.detail = detail;
        this.type = type;
        this.errors = List.copyOf(errors);
    }

    /** @param message goes on from the field's name: "must be a string" */
    public static ApiException invalid(String field, Message message) {
        return invalid(List.of(new Problem.FieldError(field, message)));
    }

    public static ApiException invalid(List<Problem.FieldError> errors) {
        Message detail =
                Message.list(errors.stream().map(Problem.FieldError::withField).toList());
        return new ApiException(ErrorType.INVALID_INPUT, detail, errors);
    }

    public static ApiException notFound(Message detail) {
        return new ApiException(ErrorType.NOT_FOUND, detail);
    }

    public static ApiException unavailable() {
        return new ApiException(ErrorType.UNAVAILABLE, Message.of("problem.unavailable"));
    }

    public static ApiException busy() {
        return new ApiException(ErrorType.UNAVAILABLE, Message.of("problem.busy"));
    }

    public ErrorType type() {
        return type;
    }

    public Message detail() {
        return detail;
    }

    public List<Problem.FieldError> errors() {
        return errors;
    }

    /** For the Retry-After header; null where trying again would not help. */
    public @Nullable Duration retryAfter() {
        return type == ErrorType.UNAVAILABLE || type == ErrorType.RATE_LIMITED ? Duration.ofSeconds(1) : null;
    }

    public Problem problem() {
        return new Problem(type.uri(), type.title(), type.status(), detail.english(), errors);
    }
}
