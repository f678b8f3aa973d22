package io.linkshard.create.analytics.report;

import io.linkshard.create.platform.input.Text;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;

/** Refuses unknown query parameters and names the known ones. Figures for a misspelt filter would look just as plausible. */
public final class AllowedParameters {
    private AllowedParameters() {}

    public static void check(HttpServletRequest request, String... names) {
        List<String> allowed = List.of(names);
        request.getParameterMap().forEach((name, values) -> {
            if (!allowed.contains(name)) {
                throw ApiException.invalid(
                        Text.abbreviate(name, 100),
                        Message.of("analytics.unknown-parameter", String.join(", ", allowed)));
            }
            if (values.length > 1) {
                throw ApiException.invalid(name, Message.of("input.repeated"));
            }
        });
    }
}
