package io.linkshard.local.demo;

import static java.util.Objects.requireNonNull;

import io.linkshard.common.Json;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.List;
import tools.jackson.databind.JsonNode;

/**
 * One entry of {@code samples.json}.
 *
 * @param link as the API takes it
 * @param daily visits on an ordinary day
 * @param referrers each as often as it is likely; the empty one is none
 */
record DemoLink(JsonNode link, int daily, List<String> referrers) {
    static List<DemoLink> all() throws IOException {
        try (InputStream file = requireNonNull(DemoLink.class.getResourceAsStream("samples.json"))) {
            return List.of(Json.read(file.readAllBytes(), DemoLink[].class));
        }
    }

    String code() {
        return link.path("code").asString();
    }

    List<String> tags() {
        return link.path("tags").valueStream().map(JsonNode::asString).toList();
    }

    /** Each as often as its weight says. */
    List<String> variants() {
        return link.path("variants")
                .valueStream()
                .flatMap(variant ->
                        Collections.nCopies(
                                variant.path("weight").asInt(1),
                                variant.path("url").asString())
                                .stream())
                .toList();
    }
}
