package io.linkshard.create.analytics.report;

import jakarta.servlet.http.HttpServletRequest;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;

/** How a list is sent: as the {@code format} parameter says, or else as CSV if the Accept header begins with that. */
public enum ResponseFormat {
    JSON,
    CSV;

    public static boolean isCsv(@Nullable ResponseFormat asked, HttpServletRequest request) {
        return asked != null
                ? asked == CSV
                : String.valueOf(request.getHeader(HttpHeaders.ACCEPT)).startsWith("text/csv");
    }

    public static <T> ResponseEntity<T> json(T body) {
        return ResponseEntity.ok().contentType(MediaType.APPLICATION_JSON).body(body);
    }
}
