package io.linkshard.create.account.apikey;

import io.linkshard.create.account.AccountSettings;
import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.account.limit.Rate;
import io.linkshard.create.account.limit.RateLimits;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.mysql.MysqlStartup;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.mysql.StaleIfDownCache;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.runtime.PeriodicTask;
import io.linkshard.create.platform.web.Client;
import jakarta.annotation.PreDestroy;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.stereotype.Component;

/** Finds who holds a key, and counts the request against the key's rate limit. */
@Component
public final class ApiKeyAuthenticator {
    /** How long another instance may go on accepting a key that was revoked, demoted or banned. */
    private static final Duration CACHE_TIME = Duration.ofSeconds(2);

    private static final Message REQUESTS = Message.of("account.rate-of-requests");

    private final ApiKeyStore store;
    private final AccountSettings settings;
    private final RateLimits limits;
    private final Clock clock;
    private final Servers servers;
    private final MysqlStartup mysql;
    private final StaleIfDownCache<String, StoredKey> byHash;
    private final AtomicLong changesSeen = new AtomicLong();
    private final PeriodicTask poller = new PeriodicTask("key-changes", this::pollChanges);

    ApiKeyAuthenticator(
            ApiKeyStore store,
            AccountSettings settings,
            RateLimits limits,
            Servers servers,
            MysqlStartup mysql,
            Clock clock) {
        this.store = store;
        this.settings = settings;
        this.limits = limits;
        this.clock = clock;
        this.servers = servers;
        this.mysql = mysql;
        byHash = new StaleIfDownCache<>(servers, CACHE_TIME, this::load);
        poller.start(Duration.ofSeconds(1));
    }

    /** @throws ApiException for a key that is limited to a scope */
    public Optional<Caller> authenticate(String secret, Client client) {
        return authenticate(secret, client, null);
    }

    /** @param allowed the scope whose keys may make this request too */
    public Optional<Caller> authenticate(String secret, Client client, @Nullable KeyScope allowed) {
        return byHash.get(ApiKeySecrets.hash(secret)).filter(this::unexpired).map(key -> {
            int rate = settings.rateLimit(key.rateLimit());
            if (rate > 0) {
                limits.take(new Rate("key", rate, Duration.ofSeconds(1), REQUESTS), Long.toString(key.id()));
            }
            if (key.keyScope() != null && key.keyScope() != allowed) {
                throw new ApiException(ErrorType.FORBIDDEN, Message.of("account.key-only-for-conversions"));
            }
            boolean admin = key.isAdmin() && key.role() == Role.OWNER;
            return new Caller(key.userId(), key.workspaceId(), key.role(), admin, key.id(), client);
        });
    }

    /** To be called after a change to keys, members or users, which then holds on this instance at once. */
    public void accessChanged() {
        byHash.invalidateAll();
        store.countAccessChange();
    }

    @PreDestroy
    void close() {
        poller.close();
    }

    /**
     * While the main server is down a cached key is used, however old. So the cache must be emptied when another
     * instance makes a change, or an outage would bring back a key that was revoked since it was last used here.
     */
    private void pollChanges() {
        if (mysql.ready() && servers.main().up()) {
            long changes = store.accessChanges();
            if (changesSeen.getAndSet(changes) != changes) {
                byHash.invalidateAll();
            }
        }
    }

    private boolean unexpired(StoredKey key) {
        return key.expiresAt() == null || clock.instant().isBefore(key.expiresAt());
    }

    private Optional<StoredKey> load(String hash) {
        Optional<StoredKey> found = store.findByHash(hash);
        Instant minute = clock.instant().truncatedTo(ChronoUnit.MINUTES);
        found.filter(key -> unexpired(key)
                        && (key.lastUsedAt() == null || key.lastUsedAt().isBefore(minute)))
                .ifPresent(key -> recordUse(key.id(), minute));
        return found;
    }

    private void recordUse(long id, Instant minute) {
        try {
            store.setLastUsed(id, minute);
        } catch (DataAccessException e) {
            // A main server that is read-only or full must not stop requests that only read.
        }
    }
}
