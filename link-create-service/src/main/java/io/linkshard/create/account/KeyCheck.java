package io.linkshard.create.account;

import io.linkshard.create.account.limit.Rate;
import io.linkshard.create.account.limit.RateLimits;
import io.linkshard.create.platform.mysql.MysqlStartup;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.mysql.StaleIfDownCache;
import io.linkshard.create.platform.runtime.Ticker;
import io.linkshard.create.platform.web.Client;
import jakarta.annotation.PreDestroy;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.springframework.dao.DataAccessException;
import org.springframework.stereotype.Component;

/** Finds who holds a key, and counts the request against the key's rate. */
@Component
final class KeyCheck {
    /** How long another instance may go on accepting a key that was revoked, demoted or banned. */
    private static final Duration FRESH = Duration.ofSeconds(2);

    private final KeyMapper mapper;
    private final AccountSettings settings;
    private final RateLimits limits;
    private final Clock clock;
    private final Servers servers;
    private final MysqlStartup storage;
    private final StaleIfDownCache<String, KeyMapper.Row> byHash;
    private final AtomicLong changesSeen = new AtomicLong();
    private final Ticker follower = new Ticker("key-changes", this::followChanges);

    KeyCheck(
            KeyMapper mapper,
            AccountSettings settings,
            RateLimits limits,
            Servers servers,
            MysqlStartup storage,
            Clock clock) {
        this.mapper = mapper;
        this.settings = settings;
        this.limits = limits;
        this.clock = clock;
        this.servers = servers;
        this.storage = storage;
        byHash = new StaleIfDownCache<>(servers, FRESH, this::load);
        follower.start(Duration.ofSeconds(1));
    }

    Optional<Caller> authenticate(String secret, Client client) {
        return byHash.get(Secrets.hash(secret)).filter(this::unexpired).map(key -> {
            int rate = settings.rateLimit(key.rateLimit());
            if (rate > 0) {
                limits.take(new Rate("key", rate, Duration.ofSeconds(1), "requests"), Long.toString(key.id()));
            }
            boolean admin = key.isAdmin() && key.role() == Role.OWNER;
            return new Caller(key.userId(), key.workspaceId(), key.role(), admin, key.id(), client);
        });
    }

    /** After a change to keys, members or users. It holds on this instance at once. */
    void changed() {
        byHash.forget();
        mapper.noteChange();
    }

    @PreDestroy
    void close() {
        follower.close();
    }

    /**
     * While the main server is down the last reading of a key stands, however old. So readings must go when another
     * instance makes a change, or an outage would bring back a key that was revoked since it was last used here.
     */
    private void followChanges() {
        if (storage.ready() && servers.main().up()) {
            long changes = mapper.changes();
            if (changesSeen.getAndSet(changes) != changes) {
                byHash.forget();
            }
        }
    }

    private boolean unexpired(KeyMapper.Row key) {
        return key.expiresAt() == null || clock.instant().isBefore(key.expiresAt());
    }

    private Optional<KeyMapper.Row> load(String hash) {
        Optional<KeyMapper.Row> found = mapper.byHash(hash);
        Instant minute = clock.instant().truncatedTo(ChronoUnit.MINUTES);
        found.filter(key -> unexpired(key)
                        && (key.lastUsedAt() == null || key.lastUsedAt().isBefore(minute)))
                .ifPresent(key -> touch(key.id(), minute));
        return found;
    }

    private void touch(long id, Instant minute) {
        try {
            mapper.touch(id, minute);
        } catch (DataAccessException e) {
            // A main server that is read-only or full must not stop requests that only read.
        }
    }
}
