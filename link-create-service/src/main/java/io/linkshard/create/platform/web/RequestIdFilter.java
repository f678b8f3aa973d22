package io.linkshard.create.platform.web;

import io.linkshard.common.internal.InternalApi;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import org.slf4j.MDC;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;

/** Gives each request an id, its sender's if that is plain enough to log, and returns it in the response. */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE)
class RequestIdFilter extends OncePerRequestFilter {
    private static final Pattern PLAIN = Pattern.compile("[\\w.-]{1,64}");

    static String identify(HttpServletRequest request, HttpServletResponse response) {
        String id = request.getHeader(InternalApi.REQUEST_ID_HEADER);
        if (id == null || !PLAIN.matcher(id).matches()) {
            id = HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
        }
        response.setHeader(InternalApi.REQUEST_ID_HEADER, id);
        return id;
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        MDC.put("requestId", identify(request, response));
        try {
            chain.doFilter(request, response);
        } finally {
            MDC.remove("requestId");
        }
    }
}
