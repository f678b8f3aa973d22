package io.linkshard.common;

import java.util.Map;
import org.springframework.boot.context.event.ApplicationEnvironmentPreparedEvent;
import org.springframework.boot.context.logging.LoggingApplicationListener;
import org.springframework.context.ApplicationListener;
import org.springframework.core.Ordered;
import org.springframework.core.env.MapPropertySource;

/** Turns {@code link.log-format} into Spring Boot's own setting, just before logging starts. */
final class LogFormat implements ApplicationListener<ApplicationEnvironmentPreparedEvent>, Ordered {

    @Override
    public void onApplicationEvent(ApplicationEnvironmentPreparedEvent event) {
        String format = event.getEnvironment().getProperty("link.log-format", "text");
        if (format.equals("json")) {
            event.getEnvironment()
                    .getPropertySources()
                    .addLast(new MapPropertySource("log-format", Map.of("logging.structured.format.console", "ecs")));
        } else if (!format.equals("text")) {
            throw new IllegalArgumentException("link.log-format (LINK_LOG_FORMAT) must be text or json");
        }
    }

    @Override
    public int getOrder() {
        return LoggingApplicationListener.DEFAULT_ORDER - 1;
    }
}
