package io.linkshard.create.platform.problem;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;

/** A problem document. */
public record Problem(
        String type,
        String title,
        int status,
        String detail,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<FieldError> errors) {

    /** @param field a path into the request, such as {@code rules[0].url} */
    public record FieldError(String field, String message) {}
}
