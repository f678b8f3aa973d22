package io.linkshard.create.platform.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.create.platform.problem.ApiException;
import java.security.GeneralSecurityException;
import java.time.Clock;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** The one row that all instances share, as read a moment ago. It outlasts an outage of the main server. */
@Component
public final class Installation {
    /** More codes than a month of the design load takes from a pool. */
    public static final long POOL_SKIP = 100_000_000;

    private final Servers servers;
    private final Clock clock;
    private final Map<String, byte[]> keys = new ConcurrentHashMap<>();
    private volatile @Nullable Row row;

    private record Row(String secret, long epoch, long directoryVersion, long webhookVersion) {}

    Installation(Servers servers, Clock clock) {
        this.servers = servers;
        this.clock = clock;
    }

    /** A 32-byte key for one purpose, from which neither the secret nor another purpose's key can be had. */
    public byte[] key(String purpose) {
        return keys.computeIfAbsent(purpose, this::derive).clone();
    }

    /** Rises when MySQL is restored. Cached entries and log positions of a lower epoch are invalid. */
    public long epoch() {
        return row().epoch();
    }

    public long directoryVersion() {
        return row().directoryVersion();
    }

    /** Changes whenever a webhook does, and is 0 until the first is made. */
    public long webhookVersion() {
        return row().webhookVersion();
    }

    /**
     * To be called when MySQL has been restored to an earlier state. The pools skip ahead, since links that were lost with the newer
     * data may already have been sent.
     *
     * @param above an epoch that the new one must exceed
     */
    public void startEpoch(long above, long poolSkip) {
        long epoch = Math.max(above + 1, clock.millis());
        servers.main().transaction(jdbc -> {
            int started = jdbc.update(
                    "UPDATE installation SET epoch = ?, directory_version = GREATEST(directory_version + 1, ?) WHERE epoch <= ?",
                    epoch,
                    epoch,
                    above);
            return started == 0 ? 0 : jdbc.update("UPDATE code_pool SET next_number = next_number + ?", poolSkip);
        });
    }

    void read(JdbcTemplate jdbc) {
        row = jdbc.queryForObject(
                "SELECT HEX(secret), epoch, directory_version, webhook_version FROM installation",
                (result, n) -> new Row(result.getString(1), result.getLong(2), result.getLong(3), result.getLong(4)));
    }

    private Row row() {
        Row current = row;
        if (current == null) {
            throw ApiException.unavailable();
        }
        return current;
    }

    private byte[] derive(String purpose) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(HexFormat.of().parseHex(row().secret()), "HmacSHA256"));
            return mac.doFinal(purpose.getBytes(UTF_8));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
