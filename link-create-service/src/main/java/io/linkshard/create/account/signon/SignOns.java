package io.linkshard.create.account.signon;

import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.account.SignIn;
import io.linkshard.create.account.apikey.ApiKeyAuthenticator;
import io.linkshard.create.account.audit.AuditActor;
import io.linkshard.create.account.audit.AuditLog;
import io.linkshard.create.account.user.ExternalUsers;
import io.linkshard.create.account.user.Users;
import io.linkshard.create.account.workspace.GroupMemberships;
import io.linkshard.create.account.workspace.Members;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.mysql.Transactions;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.web.Client;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Turns an identity into a user. A name or an e-mail address never leads to an existing account. */
@Component
public final class SignOns {
    private final OidcSettings settings;
    private final IdentityStore store;
    private final ExternalUsers externalUsers;
    private final Users users;
    private final GroupMemberships groups;
    private final Members members;
    private final ApiKeyAuthenticator authenticator;
    private final Transactions transactions;
    private final AuditLog audit;

    SignOns(
            OidcSettings settings,
            IdentityStore store,
            ExternalUsers externalUsers,
            Users users,
            GroupMemberships groups,
            Members members,
            ApiKeyAuthenticator authenticator,
            Transactions transactions,
            AuditLog audit) {
        this.settings = settings;
        this.store = store;
        this.externalUsers = externalUsers;
        this.users = users;
        this.groups = groups;
        this.members = members;
        this.authenticator = authenticator;
        this.transactions = transactions;
        this.audit = audit;
    }

    /**
     * Makes the user at their first sign-in, and applies their groups at each.
     *
     * @throws ApiException as "forbidden" if their domain is not allowed, or they are banned or disabled
     */
    public SignIn signIn(Identity identity, Client client) {
        requireAllowed(identity, client);
        Long known = transactions
                .onMain(() -> store.userOf(settings.issuer(), identity.subject()))
                .orElse(null);
        // Outside the transaction, so that a refusal stays in the audit log.
        SignIn checked = known == null ? null : externalUsers.signIn(known, client);
        SignIn signIn = transactions.onMain(() -> {
            SignIn user = checked != null ? checked : create(identity, client);
            update(user.userId(), identity, AuditActor.of(user.userId(), client));
            return user;
        });
        authenticator.accessChanged();
        return signIn;
    }

    /**
     * Has the signed-in user sign in with this subject from now on, in place of their password. The subject leaves any
     * other account, since people often try single sign-on first and so get a second one.
     */
    public SignIn connect(Caller caller, String subject, String password) {
        externalUsers.replacePassword(caller, password, () -> {
            store.delete(settings.issuer(), subject);
            insert(subject, caller.userId());
        });
        authenticator.accessChanged();
        return externalUsers.signIn(caller.userId(), caller.client());
    }

    public void requireAllowed(Identity identity, Client client) {
        if (!settings.allowedDomains().isEmpty()
                && settings.allowedDomains().stream().noneMatch(identity::isAt)) {
            audit.record(
                    AuditLog.INSTALLATION,
                    AuditActor.of(null, client),
                    "user.sign_in_failed",
                    "",
                    Map.of("reason", "domain"));
            throw new ApiException(ErrorType.FORBIDDEN, Message.of("account.domain-not-allowed"));
        }
    }

    private SignIn create(Identity identity, Client client) {
        long id = externalUsers.create(identity.name(), client);
        insert(identity.subject(), id);
        return externalUsers.signIn(id, client);
    }

    private void insert(String subject, long userId) {
        if (!store.insert(settings.issuer(), subject, userId)) {
            throw new ApiException(ErrorType.CONFLICT, Message.of("account.identity-taken"));
        }
    }

    private void update(long userId, Identity identity, AuditActor actor) {
        Boolean admin =
                settings.adminGroup().isEmpty() ? null : identity.groups().contains(settings.adminGroup());
        String username =
                externalUsers.update(userId, identity.email(), admin, actor).username();
        List<Long> joined = new ArrayList<>();
        settings.groups().stream()
                .map(OidcSettings.GroupGrant::workspace)
                .distinct()
                .forEach(workspace -> {
                    if (groups.apply(workspace, userId, username, highestRole(identity, workspace), actor)) {
                        joined.add(workspace);
                    }
                });
        if (!joined.isEmpty()) {
            users.rememberWorkspace(userId, joined.get(0));
        }
        members.ensureWorkspace(userId, username);
    }

    private @Nullable Role highestRole(Identity identity, long workspace) {
        return settings.groups().stream()
                .filter(grant ->
                        grant.workspace() == workspace && identity.groups().contains(grant.name()))
                .map(OidcSettings.GroupGrant::role)
                .max(Comparator.naturalOrder())
                .orElse(null);
    }
}
