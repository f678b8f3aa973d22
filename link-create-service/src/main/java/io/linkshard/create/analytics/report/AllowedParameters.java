package io.linkshard.create.analytics.report;

import io.linkshard.create.analytics.store.ValueFilters;
import io.linkshard.create.platform.input.Text;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import jakarta.servlet.http.HttpServletRequest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Refuses unknown query parameters and names the known ones. Figures for a misspelt filter would look just as plausible. */
public final class AllowedParameters {
    private AllowedParameters() {}

    public static void check(HttpServletRequest request, String... names) {
        check(request, List.of(names), List.of());
    }

    /** As {@link #check}, for a route that also takes the filters on breakdowns, which it returns. */
    static ValueFilters checkWithFilters(HttpServletRequest request, List<String> names) {
        check(request, names, ValueFilters.NAMES);
        Map<String, List<String>> query = new HashMap<>();
        request.getParameterMap().forEach((name, values) -> query.put(name, List.of(values)));
        return ValueFilters.of(query);
    }

    private static void check(HttpServletRequest request, List<String> single, List<String> repeatable) {
        List<String> allowed =
                Stream.concat(single.stream(), repeatable.stream()).distinct().toList();
        request.getParameterMap().forEach((name, values) -> {
            if (!allowed.contains(name)) {
                throw ApiException.invalid(
                        Text.abbreviate(name, 100),
                        Message.of("analytics.unknown-parameter", String.join(", ", allowed)));
            }
            if (values.length > 1 && !repeatable.contains(name)) {
                throw ApiException.invalid(name, Message.of("input.repeated"));
            }
        });
    }
}
