package io.linkshard.create.console.session;

import io.linkshard.create.account.Caller;
import io.linkshard.create.account.SecretTokens;
import io.linkshard.create.account.SignIn;
import io.linkshard.create.account.audit.AuditActor;
import io.linkshard.create.account.audit.AuditLog;
import io.linkshard.create.account.user.Users;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.springframework.session.FindByIndexNameSessionRepository;
import org.springframework.session.Session;
import org.springframework.stereotype.Component;

/** The browsers in which a user is signed in. */
@Component
@InRole(ServiceRole.API)
final class OwnSessions {
    /** @param id a hash, since a session's own id is as good as a password */
    record BrowserSession(
            String id,
            boolean current,
            String device,
            String system,
            String network,
            Instant beganAt,
            Instant usedAt) {}

    private final SessionStore store;
    private final ConsoleSettings settings;
    private final Sessions sessions;
    private final Users users;
    private final AuditLog audit;

    OwnSessions(SessionStore store, ConsoleSettings settings, Sessions sessions, Users users, AuditLog audit) {
        this.store = store;
        this.settings = settings;
        this.sessions = sessions;
        this.users = users;
        this.audit = audit;
    }

    /** This browser first, and then the most recently used. */
    List<BrowserSession> list(Caller caller, HttpServletRequest request) {
        String own = request.getSession().getId();
        SignIn current = (SignIn) request.getSession().getAttribute(Sessions.SIGN_IN);
        return of(caller).stream()
                .filter(session -> sessions.isLive(session, current))
                .map(session -> new BrowserSession(
                        SecretTokens.hash(session.getId()),
                        session.getId().equals(own),
                        session.getAttributeOrDefault(Sessions.DEVICE, "unknown"),
                        session.getAttributeOrDefault(Sessions.SYSTEM, ""),
                        session.getAttributeOrDefault(Sessions.NETWORK, ""),
                        session.getCreationTime(),
                        session.getLastAccessedTime()))
                .sorted(Comparator.comparing(BrowserSession::current)
                        .thenComparing(BrowserSession::usedAt)
                        .reversed())
                .toList();
    }

    /** @param id of one of the user's other sessions, or empty for all of those */
    void end(Caller caller, String id, HttpServletRequest request) {
        List<String> ended = of(caller).stream()
                .map(Session::getId)
                .filter(other -> !other.equals(request.getSession().getId()))
                .filter(other -> id.isEmpty() || SecretTokens.hash(other).equals(id))
                .toList();
        ended.forEach(repository()::deleteById);
        if (!ended.isEmpty()) {
            audit.record(
                    AuditLog.INSTALLATION,
                    AuditActor.of(caller),
                    "user.sessions_ended",
                    users.nameOf(caller.userId()).orElseThrow(),
                    Map.of("sessions", ended.size()));
        }
    }

    private List<Session> of(Caller caller) {
        return List.copyOf(
                repository().findByPrincipalName(Long.toString(caller.userId())).values());
    }

    private FindByIndexNameSessionRepository<? extends Session> repository() {
        return store.repository(settings.sessionTimeout());
    }
}
