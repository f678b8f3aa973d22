package io.linkshard.redirect.loop;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;

/** @param eventLoops for a container without a CPU limit, in which Java sees all of its host's cores */
@ConfigurationProperties("link")
record LoopSettings(@Nullable Integer eventLoops) {
    LoopSettings {
        if (eventLoops != null && (eventLoops < 1 || eventLoops > 256)) {
            throw new IllegalArgumentException("link.event-loops must be from 1 to 256");
        }
    }

    int count() {
        return requireNonNullElse(eventLoops, Runtime.getRuntime().availableProcessors());
    }
}
