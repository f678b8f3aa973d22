package io.linkshard.create.account.web;

import io.linkshard.common.net.TrustedProxies;
import io.linkshard.create.account.Caller;
import io.linkshard.create.account.apikey.ApiKeyAuthenticator;
import io.linkshard.create.account.apikey.KeyScope;
import io.linkshard.create.platform.problem.Problems;
import io.linkshard.create.platform.web.Client;
import io.linkshard.create.platform.web.MemoryBudget;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import org.springframework.http.HttpHeaders;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.core.authority.AuthorityUtils;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.web.filter.OncePerRequestFilter;

/** Makes the holder of a valid key the request's {@link Caller}. */
final class ApiKeyFilter extends OncePerRequestFilter {
    static final String ADMINISTRATOR = "administrator";
    private static final String BEARER = "Bearer ";

    private final ApiKeyAuthenticator keys;
    private final TrustedProxies proxies;

    ApiKeyFilter(ApiKeyAuthenticator keys, TrustedProxies proxies) {
        this.keys = keys;
        this.proxies = proxies;
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        String authorization = request.getHeader(HttpHeaders.AUTHORIZATION);
        String key = authorization != null && authorization.regionMatches(true, 0, BEARER, 0, BEARER.length())
                ? authorization.substring(BEARER.length())
                : request.getHeader("X-Api-Key");
        try {
            if (key != null) {
                keys.authenticate(key.strip(), Client.of(request, proxies), KeyScope.allowing(request))
                        .ifPresent(caller -> {
                            MemoryBudget.Lease.of(request).chargeTo(caller.workspaceId());
                            SecurityContextHolder.getContext()
                                    .setAuthentication(UsernamePasswordAuthenticationToken.authenticated(
                                            caller,
                                            null,
                                            caller.admin()
                                                    ? AuthorityUtils.createAuthorityList(ADMINISTRATOR)
                                                    : List.of()));
                        });
            }
        } catch (RuntimeException e) {
            Problems.send(response, e);
            return;
        }
        chain.doFilter(request, response);
    }
}
