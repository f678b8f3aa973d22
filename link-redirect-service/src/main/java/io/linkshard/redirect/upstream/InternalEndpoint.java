package io.linkshard.redirect.upstream;

import io.github.resilience4j.circuitbreaker.CallNotPermittedException;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import io.linkshard.common.Json;
import io.linkshard.common.internal.InternalApi;
import io.linkshard.common.internal.InternalSecret;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.netty.http.client.HttpClient;
import reactor.netty.resources.ConnectionProvider;
import reactor.netty.resources.LoopResources;

/**
 * One route of the internal API, with connections and a circuit breaker of its own, so that a crowd on one route cannot
 * starve another. Every route is safe to repeat, so a call that gets no answer is tried once more.
 */
final class InternalEndpoint<T> {
    private static final Logger log = LoggerFactory.getLogger(InternalEndpoint.class);
    private static final long LOG_INTERVAL = TimeUnit.SECONDS.toNanos(10);

    private final String name;
    private final String path;
    private final Class<T> answerType;
    private final Duration timeout;
    private final HttpClient http;
    private final CircuitBreaker breaker;
    private final Counter answered;
    private final Counter failed;
    private volatile long loggedAt = System.nanoTime() - LOG_INTERVAL;

    /** What all endpoints are made from. */
    @Component
    record Dependencies(
            CreateServiceSettings settings, InternalSecret secret, LoopResources loops, MeterRegistry meters) {
        ScheduledExecutorService timer() {
            return loops.onServer(LoopResources.DEFAULT_NATIVE);
        }
    }

    InternalEndpoint(String name, String path, Class<T> answerType, int connections, Dependencies dependencies) {
        this.name = name;
        this.path = path;
        this.answerType = answerType;
        timeout = dependencies.settings().timeout();
        // Connections are renewed now and then, so that new instances behind a balancer get their share.
        ConnectionProvider pool = ConnectionProvider.builder(name)
                .maxConnections(connections)
                .pendingAcquireMaxCount(dependencies.settings().maxWaiting())
                .maxIdleTime(Duration.ofSeconds(15))
                .maxLifeTime(Duration.ofMinutes(1))
                .build();
        http = HttpClient.create(pool)
                .runOn(dependencies.loops())
                .baseUrl(dependencies.settings().url())
                .headers(headers -> headers.set(
                                InternalApi.SECRET_HEADER, dependencies.secret().secret())
                        .set(HttpHeaderNames.CONTENT_TYPE, HttpHeaderValues.APPLICATION_JSON)
                        .set(HttpHeaderNames.ACCEPT, HttpHeaderValues.APPLICATION_JSON));
        // A prompt 503 may be about one MySQL server of several, so only silence opens the breaker.
        breaker = CircuitBreaker.of(
                name,
                CircuitBreakerConfig.custom()
                        .slidingWindowSize(4 * connections)
                        .minimumNumberOfCalls(2 * connections)
                        .failureRateThreshold(75)
                        .waitDurationInOpenState(Duration.ofMillis(500))
                        .permittedNumberOfCallsInHalfOpenState(connections)
                        .recordException(failure -> !(failure instanceof ErrorStatusException))
                        .writableStackTraceEnabled(false)
                        .build());
        answered = dependencies.meters().counter("link.upstream.calls", "route", name, "result", "answered");
        failed = dependencies.meters().counter("link.upstream.calls", "route", name, "result", "failed");
    }

    /** @param retryOnTimeout whether to try again after a time-out too, and not only after a broken connection */
    CompletableFuture<T> post(Object request, String requestId, boolean retryOnTimeout) {
        if (!breaker.tryAcquirePermission()) {
            failed.increment();
            return CompletableFuture.failedFuture(CallNotPermittedException.createCallNotPermittedException(breaker));
        }
        byte[] body = Json.write(request);
        Mono<T> attempt = http.headers(headers -> headers.set(InternalApi.REQUEST_ID_HEADER, requestId))
                .post()
                .uri(path)
                .send(Mono.fromSupplier(() -> Unpooled.wrappedBuffer(body)))
                .responseSingle((response, content) -> response.status().code() == 200
                        ? content.asByteArray().single().map(json -> Json.read(json, answerType))
                        : Mono.<T>error(
                                new ErrorStatusException(response.status().code())))
                .timeout(timeout);
        return attempt.onErrorResume(
                        failure -> !(failure instanceof ErrorStatusException)
                                && (retryOnTimeout || !(failure instanceof TimeoutException)),
                        failure -> attempt)
                .doOnSuccess(answer -> {
                    breaker.onSuccess(0, TimeUnit.NANOSECONDS);
                    answered.increment();
                })
                .doOnError(failure -> recordFailure(failure, requestId))
                .toFuture();
    }

    private void recordFailure(Throwable failure, String requestId) {
        breaker.onError(0, TimeUnit.NANOSECONDS, failure);
        failed.increment();
        long now = System.nanoTime();
        if (now - loggedAt >= LOG_INTERVAL) {
            loggedAt = now;
            log.atWarn()
                    .addKeyValue("requestId", requestId)
                    .log(
                            "Request {} to the create service for {} failed: {}",
                            requestId,
                            name,
                            failure instanceof TimeoutException ? "no answer in time" : failure.getMessage());
        }
    }
}
