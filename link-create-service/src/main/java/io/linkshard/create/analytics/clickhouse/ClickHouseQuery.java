package io.linkshard.create.analytics.clickhouse;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.analytics.store.ClickIds;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A statement whose values all travel apart from its text, as ClickHouse's query parameters. */
final class ClickHouseQuery {
    private final StringBuilder sql = new StringBuilder();
    private final Map<String, Object> parameters = new HashMap<>();

    ClickHouseQuery(String text, Object... values) {
        add(text, values);
    }

    /**
     * @param text with a question mark for each value
     * @param values numbers, strings and clicks' ids, or collections of numbers, strings or links' keys that are not empty
     */
    ClickHouseQuery add(String text, Object... values) {
        String[] parts = text.split("\\?", -1);
        if (parts.length != values.length + 1) {
            throw new IllegalArgumentException(values.length + " values for " + text);
        }
        sql.append(parts[0]);
        for (int i = 0; i < values.length; i++) {
            sql.append(bind(values[i])).append(parts[i + 1]);
        }
        return this;
    }

    String sql() {
        return sql.toString();
    }

    Map<String, Object> parameters() {
        return parameters;
    }

    /** The client escapes the text. */
    private String bind(Object value) {
        if (value instanceof byte[] id) {
            return "toFixedString(unhex(" + bind(ClickIds.format(id)) + "), 16)";
        }
        if (value instanceof Collection<?> values && values.iterator().next() instanceof LinkKey) {
            List<LinkKey> links = values.stream().map(LinkKey.class::cast).toList();
            return "(SELECT arrayJoin(arrayZip("
                    + bind(links.stream().map(LinkKey::domainId).toList()) + ", "
                    + bind(links.stream().map(link -> link.code().value()).toList()) + ")))";
        }
        String name = "p" + parameters.size();
        parameters.put(name, value instanceof Collection<?> values ? List.copyOf(values) : value);
        return "{" + name + ":" + typeOf(value) + "}";
    }

    private static String typeOf(Object value) {
        if (value instanceof Collection<?> values) {
            return "Array(" + typeOf(values.iterator().next()) + ")";
        }
        return value instanceof Integer ? "Int32" : value instanceof Long ? "Int64" : "String";
    }
}
