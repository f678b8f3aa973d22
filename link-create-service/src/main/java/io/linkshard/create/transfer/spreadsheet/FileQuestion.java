package io.linkshard.create.transfer.spreadsheet;

import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.problem.Problem;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;

/**
 * Something that a file leaves open.
 *
 * @param option the option that settles it
 * @param message the cause, in whole sentences
 * @param choices likely values for the option
 */
@Schema(name = "Question")
public record FileQuestion(String option, Message message, List<String> choices) {

    public UnansweredException unanswered() {
        return new UnansweredException(this);
    }

    private Message withAdvice() {
        return choices.stream()
                .map(Message::verbatim)
                .reduce((first, second) -> Message.of("spreadsheet.or", first, second))
                .map(values -> Message.of("spreadsheet.set-option-to", message, option, values))
                .orElseGet(() -> Message.of("spreadsheet.set-option", message, option));
    }

    /** Refuses a file for as long as its question has no answer. */
    public static final class UnansweredException extends ApiException {
        private final FileQuestion question;

        private UnansweredException(FileQuestion question) {
            super(
                    ErrorType.INVALID_INPUT,
                    question.withAdvice(),
                    List.of(new Problem.FieldError(
                            question.option(), Message.of("spreadsheet.option-needed", question.message()))));
            this.question = question;
        }

        public FileQuestion question() {
            return question;
        }
    }
}
