package io.linkshard.create.link.code;

import io.linkshard.common.code.ShortCode;
import org.jspecify.annotations.Nullable;

/**
 * How a new link is to get its code.
 *
 * @param custom the caller's own code, which overrides the rest
 * @param reuse whether an equal link that exists will do
 * @param poolNumber a number reserved beforehand, so that a retry tries the same code
 * @param readable whether {@link Alphabet#READABLE} takes the place of the installation's alphabet
 */
public record CodeRequest(
        @Nullable ShortCode custom,
        Strategy strategy,
        int length,
        boolean reuse,
        @Nullable Long poolNumber,
        boolean readable) {

    public CodeRequest withPoolNumber(@Nullable Long reserved) {
        return new CodeRequest(custom, strategy, length, reuse, reserved, readable);
    }

    public boolean wantsPoolNumber() {
        return custom == null && strategy == Strategy.POOL;
    }
}
