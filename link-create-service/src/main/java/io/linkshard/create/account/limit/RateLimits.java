package io.linkshard.create.account.limit;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.github.bucket4j.Bucket;
import io.github.bucket4j.ConsumptionProbe;
import io.linkshard.common.redis.LuaScript;
import io.linkshard.common.redis.Redis;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.springframework.stereotype.Component;

/**
 * Rate limits that all instances share through Redis. Each instance also counts for itself, and goes by that count when
 * Redis does not answer, so an outage neither refills a bucket nor lifts a limit: at worst it holds per instance.
 *
 * <p>The shared bucket is a script of one round trip on the service's own connection. Bucket4j's Redis back end would
 * need a connection of its own, and compares and swaps, which a busy key makes retry.
 */
@Component
public final class RateLimits {
    private static final LuaScript TAKE = LuaScript.load(RateLimits.class, "take.lua");
    private static final long REDIS_TIMEOUT_MILLIS = 250;

    private final Redis redis;
    private final MeterRegistry meters;
    private final Cache<BucketKey, Bucket> localBuckets = Caffeine.newBuilder()
            .maximumSize(100_000)
            .expireAfterAccess(Duration.ofDays(1))
            .build();

    private record BucketKey(Rate rate, String subject) {}

    RateLimits(Redis redis, MeterRegistry meters) {
        this.redis = redis;
        this.meters = meters;
    }

    /** @throws ApiException as "rate limited", with the time to wait */
    public void take(Rate rate, String subject) {
        BucketKey key = new BucketKey(rate, subject);
        Duration wait = takeInRedis(key, 1).orElse(null);
        if (wait == null || wait.isZero()) {
            ConsumptionProbe probe = localBucket(key).tryConsumeAndReturnRemaining(1);
            wait = requireNonNullElse(wait, Duration.ofNanos(probe.getNanosToWaitForRefill()));
        }
        if (!wait.isZero()) {
            meters.counter("link.rate.limited", "kind", rate.kind()).increment();
            throw rate.exceeded(wait);
        }
    }

    /** For limits on failures: each attempt takes first, so that parallel ones count, and a success gives back. */
    public void giveBack(Rate rate, String subject) {
        BucketKey key = new BucketKey(rate, subject);
        localBucket(key).addTokens(1);
        var unused = takeInRedis(key, -1);
    }

    private Bucket localBucket(BucketKey key) {
        Rate rate = key.rate();
        return localBuckets.get(
                key,
                absent -> Bucket.builder()
                        .addLimit(limit -> limit.capacity(rate.count()).refillGreedy(rate.count(), rate.period()))
                        .build());
    }

    /** How long to wait; empty if Redis did not say. */
    private Optional<Duration> takeInRedis(BucketKey key, int tokens) {
        Rate rate = key.rate();
        byte[][] keys = {redis.key("rate:" + rate.kind() + ":" + key.subject())};
        try {
            List<Object> reply = redis.run(
                            TAKE,
                            keys,
                            LuaScript.arg(rate.intervalMicros()),
                            LuaScript.arg(rate.count()),
                            LuaScript.arg(tokens))
                    .get(REDIS_TIMEOUT_MILLIS, TimeUnit.MILLISECONDS);
            return Optional.of(Duration.of((Long) reply.get(0), ChronoUnit.MICROS));
        } catch (ExecutionException | TimeoutException e) {
            return Optional.empty();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Optional.empty();
        }
    }
}
