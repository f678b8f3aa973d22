package io.linkshard.create.console.session;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * @param sessionTimeout how long a sign-in lasts without use
 * @param secureCookies whether cookies are Secure even if no trusted proxy says that the request came over HTTPS
 */
@ConfigurationProperties("link.console")
record ConsoleSettings(
        @DefaultValue("7d") Duration sessionTimeout,
        @DefaultValue("false") boolean secureCookies) {
    static final Duration LONGEST_SESSION = Duration.ofDays(90);

    ConsoleSettings {
        if (sessionTimeout.compareTo(Duration.ofMinutes(1)) < 0 || sessionTimeout.compareTo(LONGEST_SESSION) > 0) {
            throw new IllegalArgumentException("link.console.session-timeout must be from 1 minute to 90 days");
        }
    }
}
