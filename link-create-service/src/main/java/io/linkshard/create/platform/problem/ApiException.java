package io.linkshard.create.platform.problem;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A failure that the caller is told of in so many words. */
public class ApiException extends RuntimeException {
    private final ErrorType type;
    private final List<Problem.FieldError> errors;

    public ApiException(ErrorType type, String detail) {
        this(type, detail, List.of());
    }

    public ApiException(ErrorType type, String detail, List<Problem.FieldError> errors) {
        super(detail, null, false, false);
        this.type = type;
        this.errors = List.copyOf(errors);
    }

    /** @param message goes on from the field's name: "must be a string" */
    public static ApiException invalid(String field, String message) {
        return invalid(List.of(new Problem.FieldError(field, message)));
    }

    public static ApiException invalid(List<Problem.FieldError> errors) {
        String detail = errors.stream().map(e -> e.field() + " " + e.message()).collect(Collectors.joining("; "));
        return new ApiException(ErrorType.INVALID_INPUT, detail, errors);
    }

    public static ApiException notFound(String what) {
        return new ApiException(ErrorType.NOT_FOUND, "There is no such " + what + ".");
    }

    public static ApiException unavailable() {
        return new ApiException(ErrorType.UNAVAILABLE, "The database is not answering. Try again shortly.");
    }

    public ErrorType type() {
        return type;
    }

    /** For the Retry-After header; null where trying again would not help. */
    public @Nullable Duration retryAfter() {
        return type == ErrorType.UNAVAILABLE || type == ErrorType.RATE_LIMITED ? Duration.ofSeconds(1) : null;
    }

    public Problem problem() {
        return new Problem(type.uri(), type.title(), type.status(), requireNonNullElse(getMessage(), ""), errors);
    }
}
