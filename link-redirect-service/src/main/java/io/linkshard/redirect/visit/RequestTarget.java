package io.linkshard.redirect.visit;

import io.linkshard.common.code.ShortCode;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a request may ask for. {@link TargetReader} lists them.
 *
 * @param preview whether a {@code +} follows the code
 * @param query as sent, without the question mark
 * @param rest the path after the code, as sent and with its first slash, for a link that forwards it; or null
 * @param use which links the request can mean
 */
record RequestTarget(
        ShortCode code,
        boolean preview,
        String query,
        @Nullable String rest,
        Use use) {

    enum Use {
        ANY_LINK,
        /** The code is only the start of the path. */
        FORWARDING_LINK,
        /** A space has split this code. If there is such a link, what stands before the space is not to be opened. */
        NONE
    }
}
