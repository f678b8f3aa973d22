package io.linkshard.create.account.web;

import io.linkshard.common.net.TrustedProxies;
import io.linkshard.create.account.Caller;
import io.linkshard.create.account.apikey.ApiKeyAuthenticator;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.problem.Problems;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.MethodParameter;
import org.springframework.core.annotation.Order;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.config.http.SessionCreationPolicy;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.crypto.factory.PasswordEncoderFactories;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.authentication.AnonymousAuthenticationFilter;
import org.springframework.security.web.firewall.RequestRejectedHandler;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** The API takes a key on every request and no cookie, so it needs neither a session nor a CSRF token. */
@Configuration(proxyBeanMethods = false)
class ApiSecurity implements WebMvcConfigurer {

    @Bean
    PasswordEncoder passwordEncoder() {
        return PasswordEncoderFactories.createDelegatingPasswordEncoder();
    }

    /** A path that the firewall refuses would otherwise get the container's own error page. */
    @Bean
    RequestRejectedHandler rejectedRequests() {
        return (request, response, cause) ->
                Problems.send(response, ApiException.invalid("request", Message.of("account.forbidden-character")));
    }

    @Bean
    @Order(1)
    SecurityFilterChain api(HttpSecurity http, ApiKeyAuthenticator keys, TrustedProxies proxies, CorsSettings cors) {
        if (!cors.allowedOrigins().isEmpty()) {
            http.cors(rules -> rules.configurationSource(cors.source()));
        }
        return http.securityMatcher("/api/**", "/create")
                .csrf(AbstractHttpConfigurer::disable)
                .logout(AbstractHttpConfigurer::disable)
                .sessionManagement(session -> session.sessionCreationPolicy(SessionCreationPolicy.STATELESS))
                .addFilterBefore(new ApiKeyFilter(keys, proxies), AnonymousAuthenticationFilter.class)
                .authorizeHttpRequests(requests -> requests.requestMatchers(
                                "/api/v1/register", "/api/v1/sign-in", "/api/openapi.json", "/api/docs/**")
                        .permitAll()
                        // These refuse in their own formats, and some of their clients send the key as a parameter.
                        .requestMatchers("/api/yourls/**", "/api/shlink/**")
                        .permitAll()
                        .requestMatchers("/api/v1/admin/**")
                        .hasAuthority(ApiKeyFilter.ADMINISTRATOR)
                        .anyRequest()
                        .authenticated())
                .exceptionHandling(errors -> errors.authenticationEntryPoint(
                                (request, response, cause) -> Problems.send(response, unauthenticated()))
                        .accessDeniedHandler((request, response, cause) -> Problems.send(response, Caller.notAdmin())))
                .build();
    }

    @Override
    public void addArgumentResolvers(List<HandlerMethodArgumentResolver> resolvers) {
        resolvers.add(new HandlerMethodArgumentResolver() {
            @Override
            public boolean supportsParameter(MethodParameter parameter) {
                return parameter.getParameterType() == Caller.class;
            }

            @Override
            public Caller resolveArgument(
                    MethodParameter parameter,
                    @Nullable ModelAndViewContainer container,
                    NativeWebRequest request,
                    @Nullable WebDataBinderFactory binders) {
                Authentication authentication =
                        SecurityContextHolder.getContext().getAuthentication();
                if (authentication != null && authentication.getPrincipal() instanceof Caller caller) {
                    return caller;
                }
                throw unauthenticated();
            }
        });
    }

    private static ApiException unauthenticated() {
        return new ApiException(ErrorType.UNAUTHENTICATED, Message.of("account.key-required"));
    }
}
