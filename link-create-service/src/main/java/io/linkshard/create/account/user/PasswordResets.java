package io.linkshard.create.account.user;

import static java.util.Objects.requireNonNull;

import io.linkshard.create.account.AccountNames;
import io.linkshard.create.account.AccountSettings;
import io.linkshard.create.account.Caller;
import io.linkshard.create.account.SecretTokens;
import io.linkshard.create.account.audit.AuditActor;
import io.linkshard.create.account.limit.Rate;
import io.linkshard.create.account.limit.RateLimits;
import io.linkshard.create.account.limit.TokenGuesses;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.input.Text;
import io.linkshard.create.platform.mail.Mailer;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.mysql.Transactions;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.runtime.PeriodicTask;
import io.linkshard.create.platform.web.Client;
import io.linkshard.create.platform.web.ConsoleUrl;
import jakarta.annotation.PreDestroy;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Links that set a new password once. A link signs nobody in, so a second factor is still asked for. */
@Component
public final class PasswordResets {
    /** The console's page for a link, up to the token. */
    public static final String PATH = "/console/reset/";

    private static final Logger log = LoggerFactory.getLogger(PasswordResets.class);
    private static final Duration MAILED_LIFETIME = Duration.ofHours(1);
    private static final Duration PASSED_ON_LIFETIME = Duration.ofDays(1);
    private static final Rate REQUESTS =
            new Rate("reset-request", 20, Duration.ofHours(1), Message.of("account.rate-of-reset-requests"));
    private static final Rate MAILS =
            new Rate("reset-mail", 5, Duration.ofHours(1), Message.of("account.rate-of-reset-mails"));

    /** Only this answer holds the link. */
    public record ResetLink(String url, Instant expiresAt) {}

    private final ExecutorService background = new ThreadPoolExecutor(
            0, 1, 1, TimeUnit.MINUTES, new ArrayBlockingQueue<>(1000), PeriodicTask.daemons("reset-mail"));

    private final PasswordResetStore store;
    private final UserStore userStore;
    private final Users users;
    private final TokenGuesses guesses;
    private final RateLimits limits;
    private final Mailer mailer;
    private final ConsoleUrl consoleUrl;
    private final AccountSettings settings;
    private final Transactions transactions;
    private final Clock clock;

    PasswordResets(
            PasswordResetStore store,
            UserStore userStore,
            Users users,
            TokenGuesses guesses,
            RateLimits limits,
            Mailer mailer,
            ConsoleUrl consoleUrl,
            AccountSettings settings,
            Transactions transactions,
            Clock clock) {
        this.store = store;
        this.userStore = userStore;
        this.users = users;
        this.guesses = guesses;
        this.limits = limits;
        this.mailer = mailer;
        this.consoleUrl = consoleUrl;
        this.settings = settings;
        this.transactions = transactions;
        this.clock = clock;
    }

    public boolean byMail() {
        return mailer.enabled() && settings.passwords();
    }

    /** For an administrator to pass on. */
    public ResetLink create(Caller caller, String username, String baseUrl) {
        long id = users.get(caller, username).id();
        settings.requirePasswords();
        UserRow user = transactions.onMain(() -> userStore.find(id)).orElseThrow();
        if (!user.isActive()) {
            throw new ApiException(
                    ErrorType.CONFLICT, user.banned ? Message.of("account.banned") : Message.of("account.disabled"));
        }
        return issue(user, PASSED_ON_LIFETIME, baseUrl, AuditActor.of(caller));
    }

    /** Returns before the account is looked for, so neither the answer nor its time shows whether there is one. */
    public void request(String nameOrEmail, Locale locale, Client client) {
        if (!byMail()) {
            throw new ApiException(ErrorType.FORBIDDEN, Message.of("account.no-reset-mail"));
        }
        if (nameOrEmail.isBlank()) {
            throw ApiException.invalid("username", Message.of("input.required"));
        }
        limits.take(REQUESTS, String.valueOf(client.address()));
        String name = AccountNames.foldCase(Text.abbreviate(nameOrEmail, 254));
        try {
            background.execute(() -> mailLinks(name, locale, client));
        } catch (RejectedExecutionException e) {
            throw ApiException.busy();
        }
    }

    /** Whose link this is. Looking does not use it up, since mail scanners open links. */
    public String usernameOf(String token, Client client) {
        return find(token, client).username;
    }

    public void complete(String token, Input<NewPassword> input, Client client) {
        UserRow user = find(token, client);
        input.parse("newPassword", input.unchecked().newPassword(), UserPasswords::parse);
        if (!users.setPassword(
                requireNonNull(user.id), user.passwordVersion, input.valid().newPassword())) {
            throw TokenGuesses.linkEnded();
        }
        users.record(AuditActor.of(user.id, client), "user.password_reset", user.username, Map.of());
    }

    @PreDestroy
    void close() {
        background.shutdownNow();
    }

    private UserRow find(String token, Client client) {
        settings.requirePasswords();
        return guesses.find(
                client,
                () -> transactions.onMain(() -> store.find(token, clock.instant())
                        .flatMap(replaced -> userStore
                                .find(replaced.userId())
                                .filter(user ->
                                        user.isActive() && user.toSignIn().equals(replaced)))));
    }

    private void mailLinks(String name, Locale locale, Client client) {
        try {
            Map<String, UserRow> named = new LinkedHashMap<>();
            transactions
                    .onMain(() -> Stream.concat(userStore.find(name).stream(), userStore.withEmail(name).stream())
                            .toList())
                    .forEach(user -> named.put(user.username, user));
            named.values().forEach(user -> mailLink(user, locale, client));
        } catch (RuntimeException e) {
            log.warn("A reset link was not sent: {}", e.getMessage());
        }
    }

    /** Somebody with no password gets none this way, or they could get round the identity provider. */
    private void mailLink(UserRow user, Locale locale, Client client) {
        String email = user.email;
        if (email != null && user.isActive() && user.hasPassword()) {
            limits.take(MAILS, SecretTokens.hash(email));
            ResetLink link =
                    issue(user, MAILED_LIFETIME, consoleUrl.configured().orElseThrow(), AuditActor.of(null, client));
            mailer.send(
                    email,
                    Message.of("mail.reset-subject").in(locale),
                    Message.of("mail.reset-text", user.username, link.url()).in(locale));
        }
    }

    private ResetLink issue(UserRow user, Duration lifetime, String baseUrl, AuditActor actor) {
        String token = SecretTokens.generate();
        Instant now = clock.instant();
        return transactions.onMain(() -> {
            store.deleteExpired(now);
            store.insert(token, user.toSignIn(), now.plus(lifetime));
            users.record(actor, "user.reset_link_created", user.username, Map.of());
            return new ResetLink(baseUrl + PATH + token, now.plus(lifetime));
        });
    }
}
