package io.linkshard.create.transfer.spreadsheet;

import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.problem.Problem;
import java.util.List;

/**
 * Something that a file leaves open.
 *
 * @param option the option that settles it
 * @param message the cause, in whole sentences
 * @param choices likely values for the option
 */
public record Question(String option, String message, List<String> choices) {

    public Open open() {
        return new Open(this);
    }

    /** Refuses a file for as long as its question has no answer. */
    public static final class Open extends ApiException {
        private final Question question;

        private Open(Question question) {
            super(
                    ErrorType.INVALID_INPUT,
                    question.message() + " " + advice(question),
                    List.of(new Problem.FieldError(question.option(), "is needed. " + question.message())));
            this.question = question;
        }

        public Question question() {
            return question;
        }

        private static String advice(Question question) {
            return "Set the option " + question.option()
                    + (question.choices().isEmpty() ? "" : " to " + String.join(" or ", question.choices())) + ".";
        }
    }
}
