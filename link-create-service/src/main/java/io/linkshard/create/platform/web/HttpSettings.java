package io.linkshard.create.platform.web;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/**
 * @param maxRequests public requests in progress at once
 * @param clientTimeout how long a client may keep a request waiting before it has sent anything that earns it more
 * @param minRate the bytes that earn a client one more second
 */
@ConfigurationProperties("link.http")
public record HttpSettings(
        @DefaultValue("512") int maxRequests,
        @DefaultValue("10s") Duration clientTimeout,
        @DefaultValue("1KB") DataSize minRate) {
    private static final int INTERNAL_THREADS = 100;

    public HttpSettings {
        if (maxRequests < 4 || maxRequests > 2000) {
            throw new IllegalArgumentException("link.http.max-requests must be from 4 to 2000");
        }
        if (clientTimeout.toSeconds() < 1 || clientTimeout.compareTo(WaitAllowance.MAX) > 0) {
            throw new IllegalArgumentException("link.http.client-timeout must be from 1s to 60s");
        }
        if (minRate.toBytes() < 1) {
            throw new IllegalArgumentException("link.http.min-rate must be 1B or more, such as 1KB");
        }
    }

    /** Threads that may wait for a client. A quarter of the public requests is thus left for those that do work. */
    int maxWaitingThreads() {
        return maxRequests * 3 / 4;
    }

    /** Tomcat reads the rest of a refused body after the request has ended, so waiting threads count on top. */
    int threads() {
        return maxRequests + maxWaitingThreads() + INTERNAL_THREADS;
    }
}
