package io.linkshard.create.account.limit;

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
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.stereotype.Component;

/**
 * How many links a workspace may make in a calendar month (UTC). Room is reserved before links are inserted and what was
 * not used is given back, so parallel creates cannot overshoot; a crash in between costs the workspace that one
 * reservation. A workspace without a quota is not counted, so its creates do not queue on one row.
 */
@Component
public final class LinkQuotas {
    private static final Logger log = LoggerFactory.getLogger(LinkQuotas.class);

    private final QuotaStore store;
    private final Servers servers;
    private final Clock clock;
    private final StaleIfDownCache<Long, OptionalLong> quotas;

    /** The links that may be made this month, and those that were. */
    public record Quota(long limit, long used, Instant resetsAt) {}

    /** @param month null if the room was not counted */
    public record Reservation(
            long workspaceId, int links, @Nullable YearMonth month) {}

    LinkQuotas(QuotaStore store, QuotaSettings settings, Servers servers, Clock clock) {
        this.store = store;
        this.servers = servers;
        this.clock = clock;
        quotas = new StaleIfDownCache<>(servers, Duration.ofSeconds(2), id -> {
            Long quota = store.ownQuota(id).orElse(settings.linksPerMonth());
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
                store.used(workspaceId, month),
                month.plusMonths(1).atDay(1).atStartOfDay().toInstant(ZoneOffset.UTC));
    }

    /** Room for as many of the links as fit. While the main server is down, all do: links matter more than a count. */
    public Reservation reserve(long workspaceId, int links) {
        OptionalLong limit = servers.main().up() ? limit(workspaceId) : OptionalLong.empty();
        if (limit.isEmpty()) {
            return new Reservation(workspaceId, links, null);
        }
        YearMonth month = month();
        return new Reservation(workspaceId, store.reserve(workspaceId, month, links, limit.getAsLong()), month);
    }

    /** Gives back the room that was not needed. It does not fail, since the links are made by now. */
    public void releaseUnused(Reservation reservation, int made) {
        YearMonth month = reservation.month();
        if (month != null && made < reservation.links()) {
            try {
                store.release(reservation.workspaceId(), month, reservation.links() - made);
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
    public void quotaChanged() {
        quotas.invalidateAll();
    }

    private OptionalLong limit(long workspaceId) {
        return quotas.get(workspaceId).orElseThrow();
    }

    private YearMonth month() {
        return YearMonth.from(clock.instant().atOffset(ZoneOffset.UTC));
    }
}
