package io.linkshard.create.account.signon;

import static java.util.Objects.requireNonNull;

import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import jakarta.servlet.http.HttpServletRequest;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.annotation.Lazy;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.ParameterizedTypeReference;
import org.springframework.http.MediaType;
import org.springframework.http.client.SimpleClientHttpRequestFactory;
import org.springframework.security.oauth2.client.authentication.OAuth2LoginAuthenticationToken;
import org.springframework.security.oauth2.client.endpoint.RestClientAuthorizationCodeTokenResponseClient;
import org.springframework.security.oauth2.client.oidc.authentication.OidcAuthorizationCodeAuthenticationProvider;
import org.springframework.security.oauth2.client.oidc.userinfo.OidcUserService;
import org.springframework.security.oauth2.client.registration.ClientRegistration;
import org.springframework.security.oauth2.client.registration.ClientRegistrations;
import org.springframework.security.oauth2.client.userinfo.OAuth2UserRequest;
import org.springframework.security.oauth2.client.web.DefaultOAuth2AuthorizationRequestResolver;
import org.springframework.security.oauth2.client.web.OAuth2AuthorizationRequestCustomizers;
import org.springframework.security.oauth2.core.endpoint.OAuth2AuthorizationExchange;
import org.springframework.security.oauth2.core.endpoint.OAuth2AuthorizationRequest;
import org.springframework.security.oauth2.core.endpoint.OAuth2AuthorizationResponse;
import org.springframework.security.oauth2.core.endpoint.PkceParameterNames;
import org.springframework.security.oauth2.core.http.converter.OAuth2AccessTokenResponseHttpMessageConverter;
import org.springframework.security.oauth2.core.oidc.endpoint.OidcParameterNames;
import org.springframework.security.oauth2.core.user.DefaultOAuth2User;
import org.springframework.stereotype.Component;
import org.springframework.web.client.RestClient;

/**
 * The only code that calls the identity provider: Spring Security's authorization code flow, with PKCE and a nonce. It
 * is made at the first sign-on, so a provider that is down does not keep the service from starting.
 */
@Lazy
@Component
public final class IdentityProvider {
    private static final Logger log = LoggerFactory.getLogger(IdentityProvider.class);
    private static final String REGISTRATION = "oidc";
    private static final Duration TIMEOUT = Duration.ofSeconds(20);

    /** A provider that hangs may hold this many request threads, and no more. */
    private final Semaphore calls = new Semaphore(8);

    private final OidcSettings settings;
    private final OidcAuthorizationCodeAuthenticationProvider authenticator;
    private volatile @Nullable ClientRegistration discovered;

    /** @param url where to send the browser */
    public record Departure(String url, SignOnAttempt attempt) {}

    IdentityProvider(OidcSettings settings) {
        this.settings = settings;
        var http = new SimpleClientHttpRequestFactory();
        http.setConnectTimeout(TIMEOUT);
        http.setReadTimeout(TIMEOUT);
        // Spring Security's own clients for these two calls have no time limit.
        RestClient client = RestClient.builder()
                .requestFactory(http)
                .configureMessageConverters(converters -> converters
                        .registerDefaults()
                        .addCustomConverter(new OAuth2AccessTokenResponseHttpMessageConverter()))
                .build();
        var tokens = new RestClientAuthorizationCodeTokenResponseClient();
        tokens.setRestClient(client);
        var users = new OidcUserService();
        users.setOauth2UserService(request -> new DefaultOAuth2User(List.of(), userInfo(client, request), "sub"));
        authenticator = new OidcAuthorizationCodeAuthenticationProvider(tokens, users);
    }

    /** @throws ApiException as "unavailable" if the provider has never answered */
    public Departure start(HttpServletRequest request, String callback, String next, boolean connect) {
        ClientRegistration registration = registration(callback);
        var resolver = new DefaultOAuth2AuthorizationRequestResolver(id -> registration);
        resolver.setAuthorizationRequestCustomizer(OAuth2AuthorizationRequestCustomizers.withPkce());
        OAuth2AuthorizationRequest made = requireNonNull(resolver.resolve(request, REGISTRATION));
        return new Departure(
                made.getAuthorizationRequestUri(),
                new SignOnAttempt(
                        requireNonNull(made.getState()),
                        requireNonNull(made.getAttribute(OidcParameterNames.NONCE)),
                        requireNonNull(made.getAttribute(PkceParameterNames.CODE_VERIFIER)),
                        next,
                        connect));
    }

    /** Trades the code for an ID token, and checks its signature, issuer, audience, times and nonce. */
    public Identity finish(SignOnAttempt attempt, String callback, String state, String code) {
        ClientRegistration registration = registration(callback);
        var exchange = new OAuth2AuthorizationExchange(
                OAuth2AuthorizationRequest.authorizationCode()
                        .authorizationUri(
                                requireNonNull(registration.getProviderDetails().getAuthorizationUri()))
                        .clientId(settings.clientId())
                        .redirectUri(callback)
                        .scopes(registration.getScopes())
                        .state(attempt.state())
                        .attributes(Map.of(
                                OidcParameterNames.NONCE,
                                attempt.nonce(),
                                PkceParameterNames.CODE_VERIFIER,
                                attempt.codeVerifier()))
                        .build(),
                OAuth2AuthorizationResponse.success(code)
                        .redirectUri(callback)
                        .state(state)
                        .build());
        return call(new ApiException(ErrorType.UNAUTHENTICATED, Message.of("account.sign-on-failed")), () -> {
            var done = (OAuth2LoginAuthenticationToken) requireNonNull(
                    authenticator.authenticate(new OAuth2LoginAuthenticationToken(registration, exchange)));
            return Identity.of(requireNonNull(done.getPrincipal()).getAttributes(), settings.groupsClaim());
        });
    }

    private ClientRegistration registration(String callback) {
        ClientRegistration known = discovered;
        if (known == null) {
            known = call(
                    unavailable(),
                    () -> ClientRegistrations.fromOidcIssuerLocation(settings.issuer())
                            .registrationId(REGISTRATION)
                            .clientId(settings.clientId())
                            .clientSecret(settings.clientSecret())
                            .scope(settings.scopes())
                            .build());
            discovered = known;
        }
        return ClientRegistration.withClientRegistration(known)
                .redirectUri(callback)
                .build();
    }

    private static Map<String, Object> userInfo(RestClient client, OAuth2UserRequest request) {
        return requireNonNull(client.get()
                .uri(URI.create(requireNonNull(request.getClientRegistration()
                        .getProviderDetails()
                        .getUserInfoEndpoint()
                        .getUri())))
                .accept(MediaType.APPLICATION_JSON)
                .headers(headers ->
                        headers.setBearerAuth(request.getAccessToken().getTokenValue()))
                .retrieve()
                .body(new ParameterizedTypeReference<Map<String, Object>>() {}));
    }

    private <T> T call(ApiException onFailure, Supplier<T> call) {
        if (!calls.tryAcquire()) {
            throw ApiException.busy();
        }
        try {
            return call.get();
        } catch (RuntimeException e) {
            log.warn(
                    "Single sign-on with {} failed: {}",
                    settings.issuer(),
                    NestedExceptionUtils.getMostSpecificCause(e).toString());
            throw onFailure;
        } finally {
            calls.release();
        }
    }

    private static ApiException unavailable() {
        return new ApiException(ErrorType.UNAVAILABLE, Message.of("account.provider-down"));
    }
}
