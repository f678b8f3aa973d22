package io.linkshard.create.platform.web;

import static java.util.Objects.requireNonNullElse;

import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One page of a list.
 *
 * @param nextCursor null on the last page. A page may be short, even empty, and still have one.
 */
public record Page<T>(List<T> items, @Nullable String nextCursor) {
    public static final int DEFAULT_LIMIT = 100;
    public static final int MAX_LIMIT = 500;

    public static ApiException badCursor() {
        return ApiException.invalid("cursor", Message.of("web.not-a-cursor"));
    }

    /** Checks a request's {@code limit} parameter. */
    public static int limit(@Nullable Integer asked) {
        if (asked != null && (asked < 1 || asked > MAX_LIMIT)) {
            throw ApiException.invalid("limit", Message.of("input.from-one-to", MAX_LIMIT));
        }
        return requireNonNullElse(asked, DEFAULT_LIMIT);
    }
}
