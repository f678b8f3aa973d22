package io.linkshard.create.platform.problem;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.linkshard.create.platform.message.Message;
import java.util.List;

/** A problem document. */
public record Problem(
        String type,
        String title,
        int status,
        String detail,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<FieldError> errors) {

    /** @param field a path into the request, such as {@code rules[0].url} */
    public record FieldError(String field, Message message) {
        /** The code of {@link #withField}. */
        public static final String CODE = "problem.field";

        /** The message after its field's name: "url is required". */
        public Message withField() {
            return Message.of(CODE, field, message);
        }
    }
}
