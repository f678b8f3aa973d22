package io.linkshard.create.console.session;

import io.linkshard.common.net.TrustedProxies;
import io.linkshard.create.account.invitation.Invitations;
import io.linkshard.create.account.user.PasswordResets;
import io.linkshard.create.console.ConsolePaths;
import io.linkshard.create.console.page.ErrorPages;
import io.linkshard.create.console.page.Ui;
import io.linkshard.create.console.page.UiFactory;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.config.annotation.web.configurers.HeadersConfigurer;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.authentication.AnonymousAuthenticationFilter;
import org.springframework.security.web.csrf.CookieCsrfTokenRepository;
import org.springframework.security.web.csrf.CsrfTokenRepository;
import org.springframework.security.web.header.writers.ReferrerPolicyHeaderWriter.ReferrerPolicy;
import org.springframework.session.web.http.CookieHttpSessionIdResolver;
import org.springframework.session.web.http.DefaultCookieSerializer;
import org.springframework.session.web.http.SessionRepositoryFilter;

/**
 * The console's sessions, CSRF protection and headers. Sessions are wired by hand, since Spring Boot's own set-up would
 * put them in front of the API too and would ask the database at start-up. The CSRF token is kept in a cookie, so that
 * nobody who has not signed in can make a row in MySQL.
 */
@Configuration(proxyBeanMethods = false)
@InRole(ServiceRole.API)
class ConsoleSecurity {
    private static final int BEFORE_SPRING_SECURITY = -150;
    private static final String[] WAYS_IN = {
        ConsolePaths.SIGN_IN_CODE,
        ConsolePaths.FORGOT,
        ConsolePaths.SIGN_ON,
        ConsolePaths.SIGN_ON_CALLBACK,
        Invitations.PATH + "*",
        PasswordResets.PATH + "*"
    };

    @Bean
    CsrfTokenRepository consoleCsrfTokens() {
        var tokens = new CookieCsrfTokenRepository();
        tokens.setCookieName("linkshard-csrf");
        tokens.setCookiePath(ConsolePaths.HOME);
        tokens.setCookieCustomizer(cookie -> cookie.sameSite("Lax"));
        return tokens;
    }

    @Bean
    @Order(20)
    SecurityFilterChain consoleChain(
            HttpSecurity http, Sessions sessions, CsrfTokenRepository tokens, ErrorPages errors) {
        return http.securityMatcher("/console/**")
                // Signing out must work from a tab of any age. Another site's form is sent without the session cookie.
                .csrf(csrf -> csrf.csrfTokenRepository(tokens).ignoringRequestMatchers(ConsolePaths.SIGN_OUT))
                .sessionManagement(AbstractHttpConfigurer::disable)
                .requestCache(AbstractHttpConfigurer::disable)
                .logout(AbstractHttpConfigurer::disable)
                .headers(headers -> headers.contentSecurityPolicy(
                                policy -> policy.policyDirectives(ErrorPages.CONTENT_SECURITY_POLICY))
                        .referrerPolicy(referrer -> referrer.policy(ReferrerPolicy.SAME_ORIGIN))
                        .httpStrictTransportSecurity(HeadersConfigurer.HstsConfig::disable))
                .addFilterBefore(sessions::authenticate, AnonymousAuthenticationFilter.class)
                .authorizeHttpRequests(requests -> requests.requestMatchers(WAYS_IN)
                        .permitAll()
                        .requestMatchers(
                                ConsolePaths.SIGN_IN,
                                ConsolePaths.REGISTER,
                                ConsolePaths.SIGN_OUT,
                                ConsolePaths.SESSION,
                                ConsolePaths.SHARED + "**",
                                ConsolePaths.STATIC + "**")
                        .permitAll()
                        .anyRequest()
                        .authenticated())
                .exceptionHandling(handling -> handling.authenticationEntryPoint(
                                (request, response, cause) -> askToSignIn(request, response))
                        .accessDeniedHandler((request, response, cause) -> errors.send(
                                request,
                                response,
                                new ApiException(ErrorType.FORBIDDEN, Message.of("console.stale-form")))))
                .build();
    }

    @Bean
    FilterRegistrationBean<ConsoleFilter> consoleFilter(
            Servers servers,
            SessionStore store,
            ConsoleSettings settings,
            TrustedProxies proxies,
            UiFactory uiFactory,
            ErrorPages errors) {
        var cookie = new DefaultCookieSerializer();
        cookie.setCookieName("linkshard-session");
        cookie.setCookiePath(ConsolePaths.HOME);
        cookie.setCookieMaxAge((int) ConsoleSettings.LONGEST_SESSION.toSeconds());
        var ids = new CookieHttpSessionIdResolver();
        ids.setCookieSerializer(cookie);
        var sessions = new SessionRepositoryFilter<>(store.repository(settings.sessionTimeout()));
        sessions.setHttpSessionIdResolver(ids);

        var registration = new FilterRegistrationBean<>(
                new ConsoleFilter(sessions, servers.main(), settings, proxies, uiFactory, errors));
        registration.addUrlPatterns("/console/*");
        registration.setOrder(BEFORE_SPRING_SECURITY);
        return registration;
    }

    private static void askToSignIn(HttpServletRequest request, HttpServletResponse response) throws IOException {
        if (ErrorPages.fromScript(request)) {
            response.setStatus(HttpServletResponse.SC_UNAUTHORIZED);
            response.setHeader("HX-Refresh", "true");
            return;
        }
        String wanted = Ui.of(request).here();
        boolean comeBack = request.getMethod().equals("GET") && !wanted.equals(ConsolePaths.HOME);
        response.sendRedirect(ConsolePaths.SIGN_IN + (comeBack ? "?next=" + ConsolePaths.encode(wanted) : ""));
    }
}
