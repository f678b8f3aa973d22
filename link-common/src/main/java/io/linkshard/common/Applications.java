package io.linkshard.common;

import java.security.Security;
import org.springframework.boot.SpringApplication;

/** What both services set up before Spring starts. */
public final class Applications {
    /** A failover points a server's name at another address, and Java would keep the old one for 30 seconds. */
    private static final String DNS_CACHE_SECONDS = "5";

    private Applications() {}

    public static SpringApplication of(Class<?> service) {
        Security.setProperty("networkaddress.cache.ttl", DNS_CACHE_SECONDS);
        SpringApplication application = new SpringApplication(service);
        application.addListeners(new LogFormat());
        application.addInitializers(context -> RepeatedLogFilter.install());
        return application;
    }
}
