package io.linkshard.create.platform.message;

import io.linkshard.common.code.ShortCode;
import org.jspecify.annotations.Nullable;

/** A parser's refusal of a value. The message goes on from the name of a field, which the parser does not know. */
public final class InvalidValueException extends IllegalArgumentException {
    private final Message reason;

    public InvalidValueException(Message reason) {
        this(reason, null);
    }

    public InvalidValueException(Message reason, @Nullable Throwable cause) {
        super(reason.english(), cause);
        this.reason = reason;
    }

    /** What to tell the user of any parser's refusal. */
    public static Message reasonOf(IllegalArgumentException refusal) {
        if (refusal instanceof InvalidValueException invalid) {
            return invalid.reason;
        }
        if (refusal instanceof ShortCode.InvalidCodeException invalid) {
            return switch (invalid.fault()) {
                case LENGTH -> Message.of("text.code-length", ShortCode.MAX_LENGTH);
                case CHARACTERS -> Message.of("text.code-characters");
                case SEGMENTS -> Message.of("text.code-segments", ShortCode.MAX_SEGMENTS);
                case RESERVED -> Message.of("text.code-reserved");
            };
        }
        String text = refusal.getMessage();
        return text == null ? Message.of("text.invalid") : Message.verbatim(text);
    }
}
