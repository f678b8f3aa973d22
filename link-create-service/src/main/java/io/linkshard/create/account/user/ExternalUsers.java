package io.linkshard.create.account.user;

import io.linkshard.create.account.Caller;
import io.linkshard.create.account.SecretTokens;
import io.linkshard.create.account.SignIn;
import io.linkshard.create.account.audit.AuditActor;
import io.linkshard.create.platform.mysql.Transactions;
import io.linkshard.create.platform.web.Client;
import java.text.Normalizer;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** What single sign-on does to users. Its callers have had the identity provider's word for who somebody is. */
@Component
public final class ExternalUsers {
    private final UserStore store;
    private final RecoveryCodeStore recoveryCodes;
    private final Users users;
    private final SignIns signIns;
    private final PasswordVerifier passwords;
    private final Transactions transactions;
    private final Clock clock;

    ExternalUsers(
            UserStore store,
            RecoveryCodeStore recoveryCodes,
            Users users,
            SignIns signIns,
            PasswordVerifier passwords,
            Transactions transactions,
            Clock clock) {
        this.store = store;
        this.recoveryCodes = recoveryCodes;
        this.users = users;
        this.signIns = signIns;
        this.passwords = passwords;
        this.transactions = transactions;
        this.clock = clock;
    }

    /** Within a transaction, which must also give the user a workspace. A name that is taken gets a suffix. */
    public long create(String wantedName, Client client) {
        String name = usable(wantedName);
        for (int attempt = 1; ; attempt++) {
            String suffix = attempt < 10
                    ? Integer.toString(attempt)
                    : SecretTokens.generate().substring(0, 6);
            String username = attempt == 1 ? name : name + "-" + suffix;
            Optional<Long> id = store.insert(username, UserStore.NO_PASSWORD, false, clock.instant());
            if (id.isPresent()) {
                users.record(AuditActor.of(id.get(), client), "user.created", username, Map.of());
                return id.get();
            }
        }
    }

    /** @throws ApiException as "forbidden" if the user is banned or disabled */
    public SignIn signIn(long userId, Client client) {
        UserRow user = transactions.onMain(() -> store.find(userId)).orElseThrow();
        signIns.requireActive(user, client);
        return user.toSignIn();
    }

    /**
     * Within a transaction: takes over what the provider says. The last administrator stays one.
     *
     * @param admin null if the provider has no say in that
     */
    public User update(long userId, @Nullable String email, @Nullable Boolean admin, AuditActor actor) {
        User user = store.find(userId).orElseThrow().toUser();
        if (email != null) {
            users.setEmail(user, email, actor);
        }
        if (admin != null
                && admin != user.admin()
                && (admin || !store.lockAdministrators().equals(List.of(userId)))) {
            store.setAdmin(userId, admin);
            users.record(actor, "user.updated", user.username(), Map.of("admin", admin));
        }
        return user;
    }

    /**
     * Checks the user's password, and then removes it and their second factor.
     *
     * @param connect gives them another way in, within the same transaction
     */
    public void replacePassword(Caller caller, String password, Runnable connect) {
        UserRow user = passwords.confirm(caller, password);
        long id = caller.userId();
        transactions.onMain(() -> {
            if (!store.setTotp(id, user.passwordVersion, null, 0)) {
                throw PasswordVerifier.wrongPassword();
            }
            recoveryCodes.replace(id, List.of());
            connect.run();
            users.record(AuditActor.of(caller), "user.identity_connected", user.username, Map.of());
            return store.setPassword(id, null, UserStore.NO_PASSWORD);
        });
    }

    /** With room for a suffix. */
    private static String usable(String wanted) {
        String name = Normalizer.normalize(wanted, Normalizer.Form.NFKC)
                .replaceAll("[^\\p{L}\\p{M}\\p{N}._@+-]+", "-")
                .replaceFirst("^[^\\p{L}\\p{N}]+", "")
                .codePoints()
                .limit(56)
                .mapToObj(Character::toString)
                .collect(Collectors.joining());
        return name.isEmpty() ? "user" : name;
    }
}
