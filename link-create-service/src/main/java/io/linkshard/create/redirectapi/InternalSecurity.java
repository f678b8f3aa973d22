package io.linkshard.create.redirectapi;

import io.linkshard.common.internal.InternalApi;
import io.linkshard.common.internal.InternalSecret;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.problem.Problems;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;
import org.springframework.security.authorization.AuthorizationDecision;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.config.http.SessionCreationPolicy;
import org.springframework.security.web.SecurityFilterChain;

@Configuration(proxyBeanMethods = false)
class InternalSecurity {

    @Bean
    @Order(0)
    SecurityFilterChain internal(HttpSecurity http, InternalSecret secret) {
        return http.securityMatcher("/internal/**")
                .csrf(AbstractHttpConfigurer::disable)
                .logout(AbstractHttpConfigurer::disable)
                .headers(AbstractHttpConfigurer::disable)
                .sessionManagement(session -> session.sessionCreationPolicy(SessionCreationPolicy.STATELESS))
                .authorizeHttpRequests(requests -> requests.anyRequest()
                        .access((authentication, context) -> new AuthorizationDecision(
                                secret.accepts(context.getRequest().getHeader(InternalApi.SECRET_HEADER)))))
                .exceptionHandling(errors ->
                        errors.authenticationEntryPoint((request, response, cause) -> Problems.send(
                                response,
                                new ApiException(ErrorType.UNAUTHENTICATED, Message.of("redirectapi.wrong-secret")))))
                .build();
    }
}
