package io.linkshard.create.account.invitation;

import static java.util.Objects.requireNonNullElse;

import io.linkshard.create.account.AccountNames;
import io.linkshard.create.account.AccountSettings;
import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.account.SecretTokens;
import io.linkshard.create.account.SignIn;
import io.linkshard.create.account.audit.AuditActor;
import io.linkshard.create.account.audit.AuditLog;
import io.linkshard.create.account.limit.Rate;
import io.linkshard.create.account.limit.RateLimits;
import io.linkshard.create.account.limit.TokenGuesses;
import io.linkshard.create.account.user.Users;
import io.linkshard.create.account.workspace.Workspaces;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.mail.Mailer;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.mysql.Transactions;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.web.Client;
import io.linkshard.create.platform.web.Keyset;
import io.linkshard.create.platform.web.Page;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Owners invite people with a link. Whoever accepts starts in that workspace from then on. */
@Component
public final class Invitations {
    /** The console's page for a link, up to the token. */
    public static final String PATH = "/console/invitations/";

    private static final Duration LIFETIME = Duration.ofDays(7);
    private static final Rate INVITATIONS =
            new Rate("invitation", 200, Duration.ofHours(1), Message.of("account.rate-of-invitations"));
    private static final Rate TRIES =
            new Rate("invitation-try", 20, Duration.ofHours(1), Message.of("account.rate-of-invitation-tries"));

    private final InvitationStore store;
    private final Users users;
    private final Workspaces workspaces;
    private final TokenGuesses guesses;
    private final RateLimits limits;
    private final Mailer mailer;
    private final AccountSettings settings;
    private final Transactions transactions;
    private final AuditLog audit;
    private final Clock clock;

    Invitations(
            InvitationStore store,
            Users users,
            Workspaces workspaces,
            TokenGuesses guesses,
            RateLimits limits,
            Mailer mailer,
            AccountSettings settings,
            Transactions transactions,
            AuditLog audit,
            Clock clock) {
        this.store = store;
        this.users = users;
        this.workspaces = workspaces;
        this.guesses = guesses;
        this.limits = limits;
        this.mailer = mailer;
        this.settings = settings;
        this.transactions = transactions;
        this.audit = audit;
        this.clock = clock;
    }

    public boolean byMail() {
        return mailer.enabled();
    }

    /** @param locale the mail's language */
    public CreatedInvitation create(Caller caller, Input<NewInvitation> input, String baseUrl, Locale locale) {
        caller.require(Role.OWNER);
        String email = input.parse("email", input.unchecked().email(), AccountNames::parseEmail);
        Role role = requireNonNullElse(input.valid().role(), Role.EDITOR);
        limits.take(INVITATIONS, Long.toString(caller.userId()));
        String token = SecretTokens.generate();
        Instant now = clock.instant();
        Instant expiresAt = now.plus(LIFETIME);
        long id = transactions.onMain(() -> {
            store.deleteExpired(now);
            long made = store.insert(token, caller, role, email, expiresAt, now);
            audit.record(caller, "invitation.created", made, Map.of("role", role.label()));
            return made;
        });
        String url = baseUrl + PATH + token;
        return new CreatedInvitation(
                id, url, role, email, email != null && mail(caller, email, url, locale), expiresAt);
    }

    public Page<Invitation> list(Caller caller, Keyset from) {
        caller.require(Role.OWNER);
        return from.page(
                transactions.onMain(() -> store.list(caller.workspaceId(), from, clock.instant())), Invitation::id);
    }

    public void revoke(Caller caller, long id) {
        caller.require(Role.OWNER);
        transactions.onMain(() -> {
            if (!store.delete(caller.workspaceId(), id)) {
                throw ApiException.notFound(Message.of("account.no-such-invitation"));
            }
            audit.record(caller, "invitation.revoked", id);
            return id;
        });
    }

    /** Looking does not use the link up, since mail scanners open links. */
    public Invitation find(String token, Client client) {
        return guesses.find(client, () -> transactions.onMain(() -> store.find(token, clock.instant())));
    }

    /**
     * For somebody who has an account. A member who has the role already leaves the link to whoever it was meant for.
     *
     * @return the workspace's id
     */
    public long accept(Caller caller, String token) {
        Invitation invitation = find(token, caller.client());
        String username = users.nameOf(caller.userId()).orElseThrow();
        return transactions.onMain(() -> join(invitation, caller.userId(), username, caller.client()));
    }

    /** Makes an account whose only workspace is the invitation's, also where registration is closed. */
    public SignIn acceptAsNewUser(String token, Input<InvitedUser> input, Client client) {
        settings.requirePasswords();
        Invitation invitation = find(token, client);
        InvitedUser request = input.unchecked();
        String email = input.parse("email", request.email(), AccountNames::parseEmail);
        // A refused name tells that it is taken, so one link is good for only a few tries.
        limits.take(TRIES, Long.toString(invitation.id()));
        Users.Credentials credentials = users.credentials(input, request.username(), request.password());
        return transactions.onMain(() -> {
            SignIn user = users.createWithoutWorkspace(credentials, email);
            audit.record(
                    AuditLog.INSTALLATION,
                    AuditActor.of(user.userId(), client),
                    "user.created",
                    credentials.username(),
                    Map.of());
            join(invitation, user.userId(), credentials.username(), client);
            return user;
        });
    }

    private long join(Invitation invitation, long userId, String username, Client client) {
        long workspaceId = invitation.workspaceId();
        AuditActor actor = AuditActor.of(userId, client);
        if (workspaces.admit(workspaceId, userId, username, invitation.role(), actor)) {
            if (!store.delete(workspaceId, invitation.id())) {
                throw TokenGuesses.linkEnded();
            }
            audit.record(workspaceId, actor, "invitation.accepted", invitation.id(), Map.of());
        }
        users.rememberWorkspace(userId, workspaceId);
        return workspaceId;
    }

    private boolean mail(Caller caller, String email, String url, Locale locale) {
        String inviter = users.nameOf(caller.userId()).orElseThrow();
        String workspace = workspaces.current(caller).name();
        return mailer.send(
                email,
                Message.of("mail.invitation-subject", workspace).in(locale),
                Message.of("mail.invitation-text", inviter, workspace, url).in(locale));
    }
}
