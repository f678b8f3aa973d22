package io.linkshard.create.analytics.store;

import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.mysql.Sql;
import io.linkshard.create.platform.problem.ApiException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which values of the breakdowns a visit must have, or must not have. It must pass every rule. */
public record ValueFilters(List<Rule> rules) {

    public static final ValueFilters NONE = new ValueFilters(List.of());

    /** After a breakdown's name, it makes the filter that excludes. */
    public static final String NOT = ".not";

    /** The query parameters that are filters. */
    public static final List<String> NAMES = Dimension.ALL.stream()
            .flatMap(dimension -> Stream.of(dimension.label(), dimension.label() + NOT))
            .toList();

    public static final int MAX_VALUES = 100;

    /** @param values as reports show them, so {@code unknown} or {@code direct} for a missing one */
    public record Rule(Dimension dimension, boolean excludes, Set<String> values) {
        /** As a condition on the dimension's column, with a parameter for each of the {@link #storedValues}. */
        String sql() {
            return dimension.column() + (excludes ? " NOT IN (" : " IN (")
                    + Sql.placeholders(storedValues().size()) + ")";
        }

        public List<String> storedValues() {
            List<String> stored = new ArrayList<>(values);
            if (stored.contains(dimension.whenMissing())) {
                stored.add("");
            }
            return stored;
        }
    }

    /** Takes the {@link #NAMES} from a query and ignores the rest. A blank value asks nothing. */
    public static ValueFilters of(Map<String, List<String>> query) {
        List<Rule> rules = new ArrayList<>();
        for (Dimension dimension : Dimension.ALL) {
            for (boolean excludes : List.of(false, true)) {
                String name = dimension.label() + (excludes ? NOT : "");
                Set<String> values = query.getOrDefault(name, List.of()).stream()
                        .filter(value -> !value.isBlank())
                        .map(String::strip)
                        .collect(Collectors.toUnmodifiableSet());
                if (values.size() > MAX_VALUES) {
                    throw ApiException.invalid(name, Message.of("analytics.too-many-values", MAX_VALUES));
                }
                if (!values.isEmpty()) {
                    rules.add(new Rule(dimension, excludes, values));
                }
            }
        }
        return new ValueFilters(List.copyOf(rules));
    }

    public boolean isEmpty() {
        return rules.isEmpty();
    }

    public boolean accepts(Visit visit) {
        for (Rule rule : rules) {
            if (rule.values().contains(rule.dimension().show(visit.value(rule.dimension()))) == rule.excludes()) {
                return false;
            }
        }
        return true;
    }
}
