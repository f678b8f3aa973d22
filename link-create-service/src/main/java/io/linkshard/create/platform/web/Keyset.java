package io.linkshard.create.platform.web;

import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Where a page of a list starts and how long it is, for lists in the order of one unique column. */
public record Keyset(@Nullable String cursor, int limit) {
    public static final Keyset FIRST = new Keyset(null, Page.MAX_LIMIT);

    /** From a request's {@code cursor} and {@code limit}. */
    public static Keyset of(@Nullable String cursor, @Nullable Integer limit) {
        return new Keyset(cursor == null || cursor.isEmpty() ? null : cursor, Page.limit(limit));
    }

    /** For a list by id. */
    public long afterId() {
        return cursor == null ? -1 : Long.parseLong(matching(cursor, "\\d{1,18}"));
    }

    /** For a list by an ASCII name. */
    public String afterName() {
        return cursor == null ? "" : matching(cursor, "[!-~]{1,255}");
    }

    /** How many rows to read: one more than fit tells whether there is a next page. */
    public int rows() {
        return limit + 1;
    }

    public <T> Page<T> page(List<T> rows, Function<T, Object> column) {
        return rows.size() <= limit
                ? new Page<>(rows, null)
                : new Page<>(
                        rows.subList(0, limit),
                        column.apply(rows.get(limit - 1)).toString());
    }

    private static String matching(String cursor, String pattern) {
        if (!cursor.matches(pattern)) {
            throw ApiException.invalid("cursor", Message.of("web.unknown-cursor"));
        }
        return cursor;
    }
}
