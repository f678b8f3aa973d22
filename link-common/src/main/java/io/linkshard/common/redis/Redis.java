package io.linkshard.common.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import io.lettuce.core.RedisCommandExecutionException;
import io.lettuce.core.RedisConnectionException;
import io.lettuce.core.RedisNoScriptException;
import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.Subscription;
import io.lettuce.core.cluster.api.async.RedisClusterAsyncCommands;
import io.lettuce.core.cluster.event.ClusterTopologyChangedEvent;
import io.lettuce.core.cluster.event.MovedRedirectionEvent;
import io.lettuce.core.event.connection.ReconnectAttemptEvent;
import io.lettuce.core.resource.ClientResources;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One shared connection that never blocks its caller. It connects in the background, fails calls at once while there is
 * no connection or its circuit breaker is open, and times the others out.
 */
public final class Redis implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(Redis.class);
    private static final Pattern WRITE_REFUSED = Pattern.compile("\\b(READONLY|OOM|MISCONF|NOREPLICAS)\\b");
    private static final long REFUSAL_NANOS = TimeUnit.SECONDS.toNanos(3);
    private static final long RECONNECT_PAUSE_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final String keyPrefix;
    private final boolean cluster;
    private final RedisConnector connector;
    private final Subscription events;
    private final CircuitBreaker breaker = CircuitBreaker.of(
            "redis",
            CircuitBreakerConfig.custom()
                    .slidingWindowSize(20)
                    .minimumNumberOfCalls(10)
                    .waitDurationInOpenState(Duration.ofSeconds(1))
                    .permittedNumberOfCallsInHalfOpenState(3)
                    .recordException(failure -> !(failure instanceof RedisCommandExecutionException))
                    .writableStackTraceEnabled(false)
                    .build());
    private final ScheduledExecutorService reconnector = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread thread = new Thread(task, "redis-connect");
        thread.setDaemon(true);
        return thread;
    });

    private volatile RedisConnector.@Nullable Connected connection;
    private volatile boolean reconnect;
    private volatile long changedAt = System.nanoTime();
    private volatile long writeRefusedAt = System.nanoTime() - REFUSAL_NANOS;
    private boolean failureLogged;

    @SuppressWarnings("FutureReturnValueIgnored") // the task lets nothing out
    public Redis(RedisSettings settings, ClientResources resources) {
        keyPrefix = settings.keyPrefix();
        cluster = settings.cluster();
        connector = new RedisConnector(settings, resources);
        events = resources.eventBus().subscribe(event -> {
            if (event instanceof ReconnectAttemptEvent
                    || event instanceof ClusterTopologyChangedEvent
                    || event instanceof MovedRedirectionEvent) {
                changedAt = System.nanoTime();
            }
        });
        // A hung master keeps its sockets open, and only a new connection asks Sentinel who has taken over.
        breaker.getEventPublisher().onStateTransition(event -> {
            if (event.getStateTransition().getToState() == CircuitBreaker.State.OPEN) {
                reconnect = true;
            }
        });
        reconnector.scheduleWithFixedDelay(this::ensureConnected, 0, 200, TimeUnit.MILLISECONDS);
    }

    /** The full name of one of this installation's keys. */
    public byte[] key(String name) {
        return (keyPrefix + ":" + name).getBytes(UTF_8);
    }

    public boolean isCluster() {
        return cluster;
    }

    public boolean connected() {
        return connection != null && breaker.getState() != CircuitBreaker.State.OPEN;
    }

    /** Whether it is connected, and has refused no write in the last few seconds. */
    public boolean writable() {
        return connected() && System.nanoTime() - writeRefusedAt > REFUSAL_NANOS;
    }

    /** How long the same server has been answering: since the last connect, reconnect or change of topology. */
    public long stableNanos() {
        return System.nanoTime() - changedAt;
    }

    public <T> CompletableFuture<T> call(
            Function<RedisClusterAsyncCommands<byte[], byte[]>, CompletionStage<T>> command) {
        RedisConnector.Connected current = connection;
        if (current == null || !breaker.tryAcquirePermission()) {
            return CompletableFuture.failedFuture(new RedisConnectionException("Redis is not connected"));
        }
        CompletableFuture<T> reply;
        try {
            reply = command.apply(current.commands()).toCompletableFuture();
        } catch (RuntimeException e) {
            reply = CompletableFuture.failedFuture(e);
        }
        return reply.whenComplete((result, failure) -> {
            if (failure == null) {
                breaker.onSuccess(0, TimeUnit.NANOSECONDS);
                return;
            }
            if (cause(failure) instanceof RedisCommandExecutionException refusal) {
                onRefusal(String.valueOf(refusal.getMessage()));
            }
            breaker.onError(0, TimeUnit.NANOSECONDS, cause(failure));
        });
    }

    /** Runs a script that returns a list, loading it where the server does not know it. */
    public CompletableFuture<List<Object>> run(LuaScript script, byte[][] keys, byte[]... args) {
        return this.<List<Object>>call(redis -> redis.evalsha(script.digest(), ScriptOutputType.MULTI, keys, args))
                .exceptionallyCompose(failure -> cause(failure) instanceof RedisNoScriptException
                        ? this.<List<Object>>call(
                                redis -> redis.eval(script.source(), ScriptOutputType.MULTI, keys, args))
                        : CompletableFuture.failedFuture(failure));
    }

    /** By the text, since an error from inside a script does not always begin with its code. */
    private void onRefusal(String error) {
        if (WRITE_REFUSED.matcher(error).find()) {
            writeRefusedAt = System.nanoTime();
        }
        if (error.contains("READONLY") && stableNanos() > RECONNECT_PAUSE_NANOS) {
            reconnect = true;
        }
    }

    private static Throwable cause(Throwable failure) {
        return failure instanceof CompletionException ? requireNonNullElse(failure.getCause(), failure) : failure;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // nothing waits for a broken connection to close
    private void ensureConnected() {
        RedisConnector.Connected current = connection;
        if (current != null && current.connection().isOpen() && !reconnect) {
            return;
        }
        connection = null;
        reconnect = false;
        try {
            if (current != null) {
                current.connection().closeAsync();
            }
            RedisConnector.Connected fresh = connector.connect();
            changedAt = System.nanoTime();
            breaker.reset();
            connection = fresh;
            failureLogged = false;
            log.info("Connected to Redis");
        } catch (Throwable e) {
            // An executor never again runs a task that has thrown.
            if (!failureLogged) {
                log.warn(
                        "Cannot connect to Redis, and will keep trying: {} ({})",
                        e.getMessage(),
                        String.valueOf(e.getCause()));
                failureLogged = true;
            }
        }
    }

    @Override
    public void close() {
        reconnector.shutdownNow();
        events.close();
        connector.close();
    }
}
