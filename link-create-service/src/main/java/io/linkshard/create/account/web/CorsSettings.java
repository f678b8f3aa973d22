package io.linkshard.create.account.web;

import java.time.Duration;
import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.http.HttpHeaders;
import org.springframework.web.cors.CorsConfiguration;
import org.springframework.web.cors.CorsConfigurationSource;

/** @param allowedOrigins the sites whose scripts may call the API, such as {@code https://app.example.com} */
@ConfigurationProperties("link.cors")
record CorsSettings(@DefaultValue List<String> allowedOrigins) {
    CorsSettings {
        for (String origin : allowedOrigins) {
            if (!origin.matches("\\*|[a-z][a-z0-9+.-]*://[^/?#\\s]+/?")) {
                throw new IllegalArgumentException(
                        "link.cors.allowed-origins must list origins such as https://app.example.com, not " + origin);
            }
        }
    }

    /** No cookie is allowed: the API takes keys alone, so a page can do only what its own key may. */
    CorsConfigurationSource source() {
        CorsConfiguration cors = new CorsConfiguration();
        cors.setAllowedOriginPatterns(allowedOrigins);
        cors.addAllowedMethod(CorsConfiguration.ALL);
        cors.addAllowedHeader(CorsConfiguration.ALL);
        cors.addExposedHeader(CorsConfiguration.ALL);
        cors.setMaxAge(Duration.ofHours(1));
        // Spring would answer any other origin with 403, browser extensions and our own pages behind a proxy included.
        return request -> cors.checkOrigin(request.getHeader(HttpHeaders.ORIGIN)) == null ? null : cors;
    }
}
