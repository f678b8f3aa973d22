package io.linkshard.create.console.session;

import io.linkshard.common.net.TrustedProxies;
import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.account.SignIn;
import io.linkshard.create.account.user.SignIns;
import io.linkshard.create.account.user.Users;
import io.linkshard.create.account.workspace.Membership;
import io.linkshard.create.account.workspace.Workspaces;
import io.linkshard.create.console.ConsolePaths;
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
import java.util.List;
import java.util.Set;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.web.csrf.CsrfTokenRepository;
import org.springframework.session.FindByIndexNameSessionRepository;
import org.springframework.stereotype.Component;

/**
 * Signs browsers in and out. A session holds no rights: role, membership, ban and password are looked up again for
 * every request.
 */
@Component
@InRole(ServiceRole.API)
final class Sessions {
    private static final String SIGN_IN = "signIn";
    private static final String WORKSPACE = "workspace";

    private static final Set<String> IN_NO_WORKSPACE = Set.of(ConsolePaths.SIGN_OUT, ConsolePaths.SWITCH_WORKSPACE);

    private final SignIns signIns;
    private final Users users;
    private final Workspaces workspaces;
    private final TrustedProxies proxies;
    private final CsrfTokenRepository tokens;

    /** Who is looking, as templates know them by the name {@code me}. */
    record Viewer(String username, Membership workspace, List<Membership> workspaces, boolean admin) {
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

    Sessions(SignIns signIns, Users users, Workspaces workspaces, TrustedProxies proxies, CsrfTokenRepository tokens) {
        this.signIns = signIns;
        this.users = users;
        this.workspaces = workspaces;
        this.proxies = proxies;
        this.tokens = tokens;
    }

    Client client(HttpServletRequest request) {
        return Client.of(request, proxies);
    }

    /** Always under a new session id and CSRF token, which nobody can have planted. */
    void begin(SignIn signIn, HttpServletRequest request, HttpServletResponse response) {
        end(request, response);
        HttpSession session = request.getSession();
        session.setAttribute(SIGN_IN, signIn);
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

    void enter(long workspaceId, HttpServletRequest request) {
        request.getSession().setAttribute(WORKSPACE, workspaceId);
    }

    /** A filter that makes the session's user the request's {@link Caller}. */
    void authenticate(ServletRequest any, ServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        HttpServletRequest request = (HttpServletRequest) any;
        HttpSession session = request.getSession(false);
        if (session != null && session.getAttribute(SIGN_IN) instanceof SignIn signIn) {
            signIns.caller(signIn, (Long) session.getAttribute(WORKSPACE), client(request))
                    .ifPresentOrElse(caller -> admit(caller, request), session::invalidate);
        }
        chain.doFilter(request, response);
    }

    private void admit(Caller caller, HttpServletRequest request) {
        boolean actsInWorkspace =
                request.getMethod().equals("POST") && !IN_NO_WORKSPACE.contains(request.getServletPath());
        String shownIn = actsInWorkspace ? request.getParameter("_workspace") : null;
        if (shownIn != null && !shownIn.equals(Long.toString(caller.workspaceId()))) {
            throw new ApiException(
                    ErrorType.CONFLICT, Message.verbatim(Ui.of(request).text("error.other-workspace")));
        }
        List<Membership> all = workspaces.memberships(caller);
        all.stream()
                .filter(one -> one.workspaceId() == caller.workspaceId())
                .findAny()
                .ifPresent(current -> {
                    request.setAttribute(
                            "me", new Viewer(users.nameOf(caller.userId()).orElse(""), current, all, caller.admin()));
                    SecurityContextHolder.getContext()
                            .setAuthentication(
                                    UsernamePasswordAuthenticationToken.authenticated(caller, null, List.of()));
                });
    }
}
