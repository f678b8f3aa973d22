package io.linkshard.common.entry;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.linkshard.common.Json;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Sends the visitors who meet every condition to {@code url}. */
public record Rule(When when, String url) {

    /**
     * An empty list or map, or a null time, is no condition.
     *
     * @param device any of {@link #DEVICES}
     * @param os any of {@link #SYSTEMS}
     * @param country ISO 3166 codes in upper case
     * @param language language tags in lower case; {@code fr} also matches {@code fr-ca}
     * @param query parameters that must have these values; {@code *} stands for any value
     * @param from inclusive
     * @param until exclusive
     */
    @JsonInclude(JsonInclude.Include.NON_EMPTY)
    public record When(
            List<String> device,
            List<String> os,
            List<String> country,
            List<String> language,
            Map<String, String> query,
            @Nullable Instant from,
            @Nullable Instant until) {
        public static final List<String> DEVICES = List.of("mobile", "tablet", "desktop");
        public static final List<String> SYSTEMS =
                List.of("ios", "android", "harmonyos", "windows", "macos", "linux", "chromeos");

        public When {
            device = Json.orEmpty(device);
            os = Json.orEmpty(os);
            country = Json.orEmpty(country);
            language = Json.orEmpty(language);
            query = query == null ? Map.of() : Collections.unmodifiableMap(new TreeMap<>(query));
        }
    }
}
