package io.linkshard.system.account;

import io.linkshard.system.Http;
import io.linkshard.system.TestStack;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * A route as the running create service has it mapped, whether or not its description tells of it.
 *
 * @param method {@code ANY} for a route that takes all
 */
record MappedRoute(String method, String pattern) {

    static List<MappedRoute> all(TestStack stack) {
        return new Http(stack.create().managementUrl())
                .get("/actuator/mappings").expect(200).json().findValues("requestMappingConditions").stream()
                        .flatMap(conditions -> conditions
                                .path("patterns")
                                .valueStream()
                                .flatMap(pattern -> {
                                    JsonNode methods = conditions.path("methods");
                                    return (methods.isEmpty()
                                                    ? Stream.of("ANY")
                                                    : methods.valueStream().map(JsonNode::asString))
                                            .map(method -> new MappedRoute(method, pattern.asString()));
                                }))
                        // The management port's, and where the container forwards its own errors.
                        .filter(route -> !route.pattern().matches("/actuator.*|/error"))
                        .distinct()
                        .sorted(Comparator.comparing(MappedRoute::toString))
                        .toList();
    }

    boolean inConsole() {
        return pattern.matches("/console(/.*)?");
    }

    @Override
    public String toString() {
        return method + " " + pattern;
    }
}
