package io.linkshard.create.console.session;

import static java.util.Objects.requireNonNullElse;

import io.linkshard.create.account.Caller;
import io.linkshard.create.account.SignIn;
import io.linkshard.create.account.limit.Rate;
import io.linkshard.create.account.limit.RateLimits;
import io.linkshard.create.account.signon.Identity;
import io.linkshard.create.account.signon.IdentityProvider;
import io.linkshard.create.account.signon.OidcSettings;
import io.linkshard.create.account.signon.SignOnAttempt;
import io.linkshard.create.account.signon.SignOns;
import io.linkshard.create.console.ConsolePaths;
import io.linkshard.create.console.page.Submission;
import io.linkshard.create.console.page.Ui;
import io.linkshard.create.platform.input.Text;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.platform.web.Client;
import io.linkshard.create.platform.web.ConsoleUrl;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseCookie;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.util.WebUtils;

/**
 * The way to the identity provider and back. Spring Security's own filters would keep an attempt in the session, and so
 * let anybody make rows in MySQL. Here it is kept in a cookie.
 */
@Controller
@InRole(ServiceRole.API)
class SignOnPages {
    private static final String CONNECT = ConsolePaths.ACCOUNT + "/connect";
    private static final String COOKIE = "linkshard-sign-on";
    private static final String SUBJECT = "connectSubject";
    private static final String NAME = "connectName";
    private static final Duration TIME_AT_PROVIDER = Duration.ofMinutes(30);
    private static final Rate FAILURES =
            new Rate("sign-on", 100, Duration.ofMinutes(15), Message.of("account.rate-of-sign-ons"));

    /** A cookie holds 4,096 bytes, and encoding can triple an address. */
    private static final int MAX_NEXT = 1000;

    private final OidcSettings settings;
    private final ObjectProvider<IdentityProvider> provider;
    private final SignOns signOns;
    private final Sessions sessions;
    private final ConsoleUrl consoleUrl;
    private final RateLimits limits;
    private final Clock clock;

    SignOnPages(
            OidcSettings settings,
            ObjectProvider<IdentityProvider> provider,
            SignOns signOns,
            Sessions sessions,
            ConsoleUrl consoleUrl,
            RateLimits limits,
            Clock clock) {
        this.settings = settings;
        this.provider = provider;
        this.signOns = signOns;
        this.sessions = sessions;
        this.consoleUrl = consoleUrl;
        this.limits = limits;
        this.clock = clock;
    }

    @GetMapping(ConsolePaths.SIGN_ON)
    String start(Ui ui, Model model, HttpServletRequest request, HttpServletResponse response) {
        requireEnabled();
        String next = ConsolePaths.own(ui.parameter("next"), ConsolePaths.HOME);
        try {
            IdentityProvider.Departure departure = provider.getObject()
                    .start(
                            request,
                            callback(request),
                            next.length() > MAX_NEXT ? ConsolePaths.HOME : next,
                            !ui.parameter("connect").isEmpty());
            keep(departure.attempt().encode(), TIME_AT_PROVIDER, request, response);
            return "redirect:" + departure.url();
        } catch (ApiException e) {
            return DeadEnd.show(e, ui, model, response);
        }
    }

    @GetMapping(ConsolePaths.SIGN_ON_CALLBACK)
    String finish(Ui ui, Model model, HttpServletRequest request, HttpServletResponse response) {
        requireEnabled();
        Client client = sessions.client(request);
        try {
            SignOnAttempt attempt = Optional.ofNullable(WebUtils.getCookie(request, COOKIE))
                    .flatMap(cookie -> SignOnAttempt.decode(cookie.getValue()))
                    .filter(kept -> kept.state().equals(ui.parameter("state")))
                    .orElseThrow(
                            () -> new ApiException(ErrorType.UNAUTHENTICATED, Message.of("account.sign-on-stale")));
            keep("", Duration.ZERO, request, response);
            Identity identity = identify(attempt, ui, client);
            if (attempt.connect()) {
                return offerToConnect(identity, client, request);
            }
            sessions.begin(signOns.signIn(identity, client), signOnUntil(), request, response);
            return "redirect:" + ConsolePaths.own(attempt.next(), ConsolePaths.HOME);
        } catch (ApiException e) {
            return DeadEnd.show(e, ui, model, response);
        }
    }

    @GetMapping(CONNECT)
    String askToConnect(Model model, HttpServletRequest request) {
        Object name = request.getSession().getAttribute(NAME);
        model.addAttribute("identity", name);
        return name == null ? "redirect:" + ConsolePaths.ACCOUNT : "connect";
    }

    @PostMapping(CONNECT)
    String connect(Caller caller, Submission submission, HttpServletRequest request, HttpServletResponse response) {
        if (!(request.getSession().getAttribute(SUBJECT) instanceof String subject)) {
            return "redirect:" + ConsolePaths.ACCOUNT;
        }
        return submission.attempt(CONNECT, () -> {
            SignIn signIn = signOns.connect(caller, subject, submission.form().value("currentPassword"));
            sessions.begin(signIn, signOnUntil(), request, response);
            return submission.done(ConsolePaths.ACCOUNT, submission.ui().text("sign-on.connected"));
        });
    }

    private Identity identify(SignOnAttempt attempt, Ui ui, Client client) {
        String network = String.valueOf(client.address());
        limits.take(FAILURES, network);
        if (ui.parameter("code").isBlank()) {
            String error = Text.abbreviate(ui.parameter("error"), 60).replaceAll("\\W", " ");
            throw new ApiException(ErrorType.UNAUTHENTICATED, Message.of("account.sign-on-refused", error));
        }
        Identity identity = provider.getObject()
                .finish(attempt, callback(ui.request()), ui.parameter("state"), ui.parameter("code"));
        limits.giveBack(FAILURES, network);
        return identity;
    }

    /** Nothing changes until the user has seen whose identity it is and given their password. */
    private String offerToConnect(Identity identity, Client client, HttpServletRequest request) {
        signOns.requireAllowed(identity, client);
        if (request.getAttribute("me") != null) {
            request.getSession().setAttribute(SUBJECT, identity.subject());
            request.getSession().setAttribute(NAME, requireNonNullElse(identity.email(), identity.name()));
        }
        return "redirect:" + CONNECT;
    }

    private void requireEnabled() {
        if (!settings.enabled()) {
            throw ApiException.notFound(Message.of("problem.no-such-route"));
        }
    }

    private Instant signOnUntil() {
        return clock.instant().plus(settings.sessionLifetime());
    }

    private String callback(HttpServletRequest request) {
        return consoleUrl.of(request) + ConsolePaths.SIGN_ON_CALLBACK;
    }

    private static void keep(
            String value, Duration lifetime, HttpServletRequest request, HttpServletResponse response) {
        ResponseCookie cookie = ResponseCookie.from(COOKIE, value)
                .path(ConsolePaths.SIGN_ON_CALLBACK)
                .maxAge(lifetime)
                .httpOnly(true)
                .secure(request.isSecure())
                .sameSite("Lax")
                .build();
        response.addHeader(HttpHeaders.SET_COOKIE, cookie.toString());
    }
}
