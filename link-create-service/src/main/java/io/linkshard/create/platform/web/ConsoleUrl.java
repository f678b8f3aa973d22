package io.linkshard.create.platform.web;

import static java.util.Objects.requireNonNullElse;

import jakarta.servlet.http.HttpServletRequest;
import java.util.Optional;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;

/** The scheme and host at which people reach this service, for links that are passed on. */
@Component
public final class ConsoleUrl {
    private final String configured;

    ConsoleUrl(@Value("${link.console.url:}") String url) {
        configured = url.strip().replaceFirst("(/console)?/?$", "");
        if (!configured.isEmpty() && !configured.matches("https?://[^/?#@\\s]+")) {
            throw new IllegalArgumentException(
                    "link.console.url must be a scheme and a host, such as https://links.example.com");
        }
    }

    /** The only address that may go into a mail, since anybody can forge a request's host. */
    public Optional<String> configured() {
        return Optional.of(configured).filter(url -> !url.isEmpty());
    }

    /** For an answer to this request: the setting, or else the address that the request was sent to. */
    public String of(HttpServletRequest request) {
        return configured().orElseGet(() -> {
            boolean https = request.isSecure() || "https".equalsIgnoreCase(request.getHeader("X-Forwarded-Proto"));
            String host = requireNonNullElse(request.getHeader(HttpHeaders.HOST), request.getServerName());
            return (https ? "https://" : "http://") + host;
        });
    }
}
