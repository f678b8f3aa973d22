package io.linkshard.create.console.session;

import static java.util.Objects.requireNonNullElse;

import io.linkshard.common.net.IpAddresses;
import io.linkshard.common.net.TrustedProxies;
import io.linkshard.create.console.ConsolePaths;
import io.linkshard.create.console.page.ErrorPages;
import io.linkshard.create.console.page.Ui;
import io.linkshard.create.console.page.UiFactory;
import io.linkshard.create.platform.mysql.Server;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Locale;
import org.springframework.web.filter.OncePerRequestFilter;

/** The outermost layer of a console request: it brings the session, and turns whatever fails inside into a page. */
final class ConsoleFilter extends OncePerRequestFilter {
    private final Filter sessions;
    private final Server main;
    private final ConsoleSettings settings;
    private final TrustedProxies proxies;
    private final UiFactory uiFactory;
    private final ErrorPages errors;

    ConsoleFilter(
            Filter sessions,
            Server main,
            ConsoleSettings settings,
            TrustedProxies proxies,
            UiFactory uiFactory,
            ErrorPages errors) {
        this.sessions = sessions;
        this.main = main;
        this.settings = settings;
        this.proxies = proxies;
        this.uiFactory = uiFactory;
        this.errors = errors;
    }

    @Override
    protected void doFilterInternal(HttpServletRequest plain, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        boolean secure = plain.isSecure() || settings.secureCookies() || forwardedFromHttps(plain);
        HttpServletRequest request = new HttpServletRequestWrapper(plain) {
            @Override
            public boolean isSecure() {
                return secure;
            }
        };
        request.setAttribute(Ui.ATTRIBUTE, uiFactory.forRequest(request));
        try {
            // The page that reports an outage needs its stylesheet.
            if (request.getServletPath().startsWith(ConsolePaths.STATIC)) {
                chain.doFilter(request, response);
            } else {
                main.requireUp();
                sessions.doFilter(request, response, chain);
            }
        } catch (RuntimeException | ServletException e) {
            errors.send(request, response, e);
        }
    }

    private boolean forwardedFromHttps(HttpServletRequest request) {
        byte[] peer = IpAddresses.parse(request.getRemoteAddr());
        String scheme = requireNonNullElse(request.getHeader("X-Forwarded-Proto"), "");
        return peer != null
                && proxies.trusts(peer)
                && scheme.toLowerCase(Locale.ROOT).startsWith("https");
    }
}
