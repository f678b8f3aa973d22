package io.linkshard.create.console.session;

import io.linkshard.common.net.TrustedProxies;
import io.linkshard.common.useragent.UserAgent;
import io.linkshard.create.account.AccountSettings;
import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.account.SignIn;
import io.linkshard.create.account.invitation.Invitations;
import io.linkshard.create.account.user.PasswordResets;
import io.linkshard.create.account.user.SignIns;
import io.linkshard.create.account.user.User;
import io.linkshard.create.account.user.Users;
import io.linkshard.create.account.workspace.Membership;
import io.linkshard.create.account.workspace.Workspaces;
import io.linkshard.create.console.ConsolePaths;
import io.linkshard.create.console.page.ErrorPages;
import io.linkshard.create.console.page.Ui;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.linkshard.create.platform.web.Client;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpSession;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.web.csrf.CsrfTokenRepository;
import org.springframework.session.FindByIndexNameSessionRepository;
import org.springframework.session.Session;
import org.springframework.stereotype.Component;

/**
 * Signs browsers in and out. A session holds no rights: role, membership, ban and password are looked up again for
 * every request.
 */
@Component
@InRole(ServiceRole.API)
final class Sessions {
    static final String SIGN_IN = "signIn";
    static final String NETWORK = "network";
    static final String SYSTEM = "system";
    static final String DEVICE = "device";
    private static final String SIGN_ON_UNTIL = "signOnUntil";
    private static final String WORKSPACE = "workspace";

    private static final Set<String> IN_NO_WORKSPACE = Set.of(ConsolePaths.SIGN_OUT, ConsolePaths.SWITCH_WORKSPACE);

    /** The beginnings of the paths that show nothing of the current workspace. */
    private static final List<String> OPEN_WITHOUT_SECOND_FACTOR = List.of(
            ConsolePaths.SHARED,
            ConsolePaths.ACCOUNT,
            ConsolePaths.SIGN_OUT,
            ConsolePaths.SESSION,
            ConsolePaths.SIGN_ON,
            ConsolePaths.SHARED,
            ConsolePaths.SWITCH_WORKSPACE,
            Invitations.PATH,
            PasswordResets.PATH);

    private final SignIns signIns;
    private final Users users;
    private final Workspaces workspaces;
    private final TrustedProxies proxies;
    private final CsrfTokenRepository tokens;
    private final AccountSettings settings;
    private final Clock clock;

    /** Who is looking, as templates know them by the name {@code me}. */
    record Viewer(User user, Membership workspace, List<Membership> workspaces, boolean admin, boolean signedOn) {
        public String username() {
            return user.username();
        }

        public long workspaceId() {
            return workspace.workspaceId();
        }

        public boolean editor() {
            return workspace.role().includes(Role.EDITOR);
        }

        public boolean owner() {
            return workspace.role().includes(Role.OWNER);
        }
    }

    Sessions(
            SignIns signIns,
            Users users,
            Workspaces workspaces,
            TrustedProxies proxies,
            CsrfTokenRepository tokens,
            AccountSettings settings,
            Clock clock) {
        this.signIns = signIns;
        this.users = users;
        this.workspaces = workspaces;
        this.proxies = proxies;
        this.tokens = tokens;
        this.settings = settings;
        this.clock = clock;
    }

    Client client(HttpServletRequest request) {
        return Client.of(request, proxies);
    }

    /** After a password, and a code if one is needed. It starts in the workspace that the user last used. */
    void begin(SignIn signIn, HttpServletRequest request, HttpServletResponse response) {
        begin(signIn, null, request, response);
    }

    /** @param signOnUntil for single sign-on, when the identity provider must be asked again */
    void begin(SignIn signIn, @Nullable Instant signOnUntil, HttpServletRequest request, HttpServletResponse response) {
        Caller caller = signIns.landing(signIn, client(request))
                .orElseThrow(() -> new ApiException(ErrorType.CONFLICT, Message.of("account.changed-meanwhile")));
        signIns.recordSignIn(caller, signOnUntil == null ? "password" : "oidc");
        open(signIn, caller, signOnUntil == null ? null : signOnUntil.toEpochMilli(), request, response);
    }

    /** Keeps this browser signed in after a change that ended all the user's sign-ins. */
    void renew(SignIn signIn, Caller caller, HttpServletRequest request, HttpServletResponse response) {
        open(signIn, caller, (Long) request.getSession().getAttribute(SIGN_ON_UNTIL), request, response);
    }

    /** Always under a new session id and CSRF token, which nobody can have planted. */
    private void open(
            SignIn signIn,
            Caller caller,
            @Nullable Long signOnUntil,
            HttpServletRequest request,
            HttpServletResponse response) {
        end(request, response);
        HttpSession session = request.getSession();
        session.setAttribute(SIGN_IN, signIn);
        session.setAttribute(WORKSPACE, caller.workspaceId());
        session.setAttribute(SIGN_ON_UNTIL, signOnUntil);
        session.setAttribute(NETWORK, caller.client().address());
        session.setAttribute(
                SYSTEM, UserAgent.of(request.getHeader(HttpHeaders.USER_AGENT)).os());
        session.setAttribute(DEVICE, caller.client().device());
        session.setAttribute(
                FindByIndexNameSessionRepository.PRINCIPAL_NAME_INDEX_NAME, Long.toString(signIn.userId()));
    }

    void end(HttpServletRequest request, HttpServletResponse response) {
        HttpSession session = request.getSession(false);
        if (session != null) {
            session.invalidate();
        }
        tokens.saveToken(null, request, response);
    }

    /** The user's next sign-in starts there too. */
    void enter(Caller caller, long workspaceId, HttpServletRequest request) {
        users.rememberWorkspace(caller.userId(), workspaceId);
        request.getSession().setAttribute(WORKSPACE, workspaceId);
    }

    /** A filter that makes the session's user the request's {@link Caller}. */
    void authenticate(ServletRequest any, ServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        HttpServletRequest request = (HttpServletRequest) any;
        HttpSession session = request.getSession(false);
        if (session != null && session.getAttribute(SIGN_IN) instanceof SignIn signIn) {
            signIns.caller(signIn, (Long) session.getAttribute(WORKSPACE), client(request))
                    .filter(caller -> isStillAllowed(session.getAttribute(SIGN_ON_UNTIL)))
                    .ifPresentOrElse(caller -> admit(caller, request), session::invalidate);
        }
        if (request.getAttribute("me") instanceof Viewer me
                && signIns.lacksSecondFactor(me.user(), me.workspace().requireSecondFactor())
                && OPEN_WITHOUT_SECOND_FACTOR.stream().noneMatch(request.getServletPath()::startsWith)) {
            if (!request.getMethod().equals("GET") || ErrorPages.fromScript(request)) {
                throw new ApiException(ErrorType.FORBIDDEN, Message.of("account.second-factor-required"));
            }
            ((HttpServletResponse) response).sendRedirect(ConsolePaths.SECOND_FACTOR);
            return;
        }
        chain.doFilter(request, response);
    }

    /** Whether the session is one that {@link #authenticate} would take, given that this sign-in is good. */
    boolean isLive(Session session, SignIn current) {
        return !session.isExpired()
                && current.equals(session.getAttribute(SIGN_IN))
                && isStillAllowed(session.getAttribute(SIGN_ON_UNTIL));
    }

    private boolean isStillAllowed(@Nullable Object signOnUntil) {
        return signOnUntil instanceof Long until ? clock.millis() < until : settings.passwords();
    }

    private void admit(Caller caller, HttpServletRequest request) {
        boolean actsInWorkspace =
                request.getMethod().equals("POST") && !IN_NO_WORKSPACE.contains(request.getServletPath());
        String shownIn = actsInWorkspace ? request.getParameter("_workspace") : null;
        if (shownIn != null && !shownIn.equals(Long.toString(caller.workspaceId()))) {
            throw new ApiException(
                    ErrorType.CONFLICT, Message.verbatim(Ui.of(request).text("error.other-workspace")));
        }
        if (request.getServletPath().startsWith("/console/admin/")) {
            caller.requireAdmin();
        }
        List<Membership> all = workspaces.memberships(caller);
        all.stream()
                .filter(one -> one.workspaceId() == caller.workspaceId())
                .findAny()
                .ifPresent(current -> {
                    request.setAttribute(
                            "me",
                            new Viewer(
                                    users.current(caller),
                                    current,
                                    all,
                                    caller.admin(),
                                    request.getSession().getAttribute(SIGN_ON_UNTIL) != null));
                    SecurityContextHolder.getContext()
                            .setAuthentication(
                                    UsernamePasswordAuthenticationToken.authenticated(caller, null, List.of()));
                });
    }
}
