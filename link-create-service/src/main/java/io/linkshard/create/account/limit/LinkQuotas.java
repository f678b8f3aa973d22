package io.linkshard.create.account.limit;

import static java.util.Objects.requireNonNull;

import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.mysql.StaleIfDownCache;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/**
 * How many links a workspace may make in a calendar month (UTC). Room is reserved before links are inserted and what was
 * not used is given back, so parallel creates cannot overshoot; a crash in between costs the workspace that one
 * reservation. A workspace without a quota is not counted, so its creates do not queue on one row.
 */
@Component
public final class LinkQuotas {
    private static final Logger log = LoggerFactory.getLogger(LinkQuotas.class);

    private final Servers servers;
    private final Clock clock;
    private final StaleIfDownCache<Long, OptionalLong> quotas;

    /** @param linksPerMonth for a workspace that has no quota of its own; null for no limit */
    @ConfigurationProperties("link.quota")
    record Settings(@Nullable Long linksPerMonth) {
        Settings {
            if (linksPerMonth != null && linksPerMonth < 0) {
                throw new IllegalArgumentException("link.quota.links-per-month must not be negative");
            }
        }
    }

    /** The links that may be made this month, and those that were. */
    public record Quota(long limit, long used, Instant resetsAt) {}

    /** @param period null if the room was not counted */
    public record Reservation(
            long workspaceId, int links, @Nullable Integer period) {}

    LinkQuotas(Settings settings, Servers servers, Clock clock) {
        this.servers = servers;
        this.clock = clock;
        quotas = new StaleIfDownCache<>(servers, Duration.ofSeconds(2), id -> {
            List<Long> own = servers.main()
                    .jdbc()
                    .query(
                            "SELECT link_quota FROM workspace WHERE id = ? AND link_quota IS NOT NULL",
                            (row, n) -> row.getLong(1),
                            id);
            Long quota = own.isEmpty() ? settings.linksPerMonth() : own.get(0);
            return Optional.of(quota == null ? OptionalLong.empty() : OptionalLong.of(quota));
        });
    }

    /** Null if the workspace has none. */
    public @Nullable Quota of(long workspaceId) {
        OptionalLong limit = limit(workspaceId);
        if (limit.isEmpty()) {
            return null;
        }
        YearMonth month = month();
        return new Quota(
                limit.getAsLong(),
                used(servers.main().jdbc(), workspaceId, period(month)),
                month.plusMonths(1).atDay(1).atStartOfDay().toInstant(ZoneOffset.UTC));
    }

    /** Room for as many of the links as fit. While the main server is down, all do: links matter more than a count. */
    public Reservation reserve(long workspaceId, int links) {
        OptionalLong limit = servers.main().up() ? limit(workspaceId) : OptionalLong.empty();
        if (limit.isEmpty()) {
            return new Reservation(workspaceId, links, null);
        }
        int period = period(month());
        return servers.main().transaction(jdbc -> {
            jdbc.update(
                    "INSERT INTO quota_use VALUES (?, ?, 0) ON DUPLICATE KEY UPDATE links = links",
                    workspaceId,
                    period);
            int room = (int) Math.max(0, Math.min(links, limit.getAsLong() - used(jdbc, workspaceId, period)));
            add(jdbc, workspaceId, period, room);
            return new Reservation(workspaceId, room, period);
        });
    }

    /** Gives back the room that was not needed. It does not fail, since the links are made by now. */
    public void settle(Reservation reservation, int made) {
        Integer period = reservation.period();
        if (period != null && made < reservation.links()) {
            try {
                add(servers.main().jdbc(), reservation.workspaceId(), period, made - reservation.links());
            } catch (ApiException | DataAccessException e) {
                log.warn(
                        "Workspace {} is charged for {} links too many: {}",
                        reservation.workspaceId(),
                        reservation.links() - made,
                        e.toString());
            }
        }
    }

    public ApiException exceeded(long workspaceId) {
        return new ApiException(
                ErrorType.QUOTA_EXCEEDED,
                Message.of("account.quota-exceeded", limit(workspaceId).orElse(0)));
    }

    /** After a workspace's quota was changed. */
    public void forget() {
        quotas.forget();
    }

    private OptionalLong limit(long workspaceId) {
        return quotas.get(workspaceId).orElseThrow();
    }

    private YearMonth month() {
        return YearMonth.from(clock.instant().atOffset(ZoneOffset.UTC));
    }

    private static int period(YearMonth month) {
        return month.getYear() * 100 + month.getMonthValue();
    }

    private static long used(JdbcTemplate jdbc, long workspaceId, int period) {
        return requireNonNull(jdbc.queryForObject(
                "SELECT COALESCE(SUM(links), 0) FROM quota_use WHERE workspace_id = ? AND quota_period = ?",
                Long.class,
                workspaceId,
                period));
    }

    private static void add(JdbcTemplate jdbc, long workspaceId, int period, int links) {
        jdbc.update(
                "UPDATE quota_use SET links = links + ? WHERE workspace_id = ? AND quota_period = ?",
                links,
                workspaceId,
                period);
    }
}
