package io.linkshard.create.account.limit;

import io.linkshard.create.account.Caller;
import io.linkshard.create.platform.web.WorkspaceLimit;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.HttpMethod;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** Keeps one workspace's requests, from the API and the console together, to a share of the instance. */
@Configuration(proxyBeanMethods = false)
class FairnessConfiguration implements WebMvcConfigurer {
    private static final String[] QUERIES = {
        "/api/v1/links",
        "/api/v1/links/*/stats",
        "/api/v1/links/*/clicks",
        "/api/v1/stats/**",
        "/api/v1/tags",
        "/api/shlink/rest/*/short-urls/**",
        "/api/shlink/rest/*/tags/**",
        "/api/shlink/rest/*/visits/**",
        "/api/shlink/rest/*/domains/*/visits",
        "/console/links",
        "/console/links/*",
        "/console/links/*/report.csv",
        "/console/analytics",
        "/console/analytics/report.csv",
        "/console/campaign",
        "/console/tags/**",
        "/console/totals",
        "/console/trash"
    };

    private static final String[] DOWNLOADS = {
        "/api/v1/exports/**",
        "/api/v1/imports/*/result",
        "/console/exports/**",
        "/console/imports/*/result",
        "/console/analytics/clicks.csv",
        "/console/links/*/clicks.csv"
    };

    private final FairShares shares;

    FairnessConfiguration(FairShares shares) {
        this.shares = shares;
    }

    /** A request that waits for its turn holds a thread, so the limit on all requests comes first. */
    @Override
    public void addInterceptors(InterceptorRegistry registry) {
        registry.addInterceptor(new Limited("requests", shares.requests));
        registry.addInterceptor(new Limited("queries", shares.queries))
                .addPathPatterns(QUERIES)
                .includeHttpMethods(HttpMethod.GET, HttpMethod.HEAD);
        registry.addInterceptor(new Limited("downloads", shares.downloads)).addPathPatterns(DOWNLOADS);
    }

    private record Limited(String name, WorkspaceLimit limit) implements HandlerInterceptor {
        @Override
        public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
            Authentication authentication = SecurityContextHolder.getContext().getAuthentication();
            if (authentication != null
                    && authentication.getPrincipal() instanceof Caller caller
                    && request.getAttribute(attribute()) == null) {
                request.setAttribute(attribute(), limit.acquire(caller.workspaceId()));
            }
            return true;
        }

        @Override
        public void afterCompletion(
                HttpServletRequest request, HttpServletResponse response, Object handler, @Nullable Exception failure) {
            if (request.getAttribute(attribute()) instanceof WorkspaceLimit.Permit permit) {
                request.removeAttribute(attribute());
                permit.close();
            }
        }

        private String attribute() {
            return Limited.class.getName() + "." + name;
        }
    }
}
