package io.linkshard.create.platform.mysql;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Builds a WHERE clause whose conditions must all hold, together with the values of its parameters. */
public final class Where {
    private final StringJoiner sql = new StringJoiner(") AND (", "(", ")").setEmptyValue("TRUE");
    private final List<Object> arguments = new ArrayList<>();

    public Where add(String condition, Object... values) {
        sql.add(condition);
        Collections.addAll(arguments, values);
        return this;
    }

    /** Adds nothing for a null value. */
    public Where ifGiven(String condition, @Nullable Object value) {
        return value == null ? this : add(condition, value);
    }

    public String sql() {
        return sql.toString();
    }

    public Object[] arguments() {
        return arguments.toArray();
    }
}
