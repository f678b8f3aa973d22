package io.linkshard.create.account.audit;

import io.linkshard.create.account.Caller;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;

/**
 * Records each table that a user downloads, so that no route can forget to. The entry is written before the file's
 * first byte, and a download that cannot be recorded fails. It names the request's parameters and leaves out their
 * values, which may be a person's.
 */
@Component
@InRole(ServiceRole.API)
final class ExportAuditFilter extends OncePerRequestFilter {
    private static final int MAX_PARAMETERS = 30;
    private static final List<String> TABLES = List.of("text/csv", "application/vnd.openxmlformats-");

    private final AuditLog audit;

    ExportAuditFilter(AuditLog audit) {
        this.audit = audit;
    }

    @Override
    protected boolean shouldNotFilter(HttpServletRequest request) {
        return !request.getMethod().equals("GET");
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        chain.doFilter(request, new HttpServletResponseWrapper(response) {
            @Override
            public void setContentType(String type) {
                if (type != null && TABLES.stream().anyMatch(type::startsWith)) {
                    record(request);
                }
                super.setContentType(type);
            }
        });
    }

    private void record(HttpServletRequest request) {
        Authentication authentication = SecurityContextHolder.getContext().getAuthentication();
        if (authentication != null && authentication.getPrincipal() instanceof Caller caller) {
            List<String> names = request.getParameterMap().keySet().stream()
                    .filter(name -> name.matches("[A-Za-z.]{1,30}"))
                    .sorted()
                    .limit(MAX_PARAMETERS)
                    .toList();
            audit.record(
                    caller,
                    "export.downloaded",
                    request.getRequestURI(),
                    names.isEmpty() ? Map.of() : Map.of("parameters", names));
        }
    }
}
