package io.linkshard.redirect.upstream;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.common.Json;
import io.linkshard.common.internal.Grant;
import io.linkshard.common.internal.InternalApi;
import io.linkshard.common.internal.InternalSecret;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Mono;
import reactor.netty.DisposableServer;
import reactor.netty.http.HttpResources;
import reactor.netty.http.server.HttpServer;

class GrantBatcherTest {
    private static final int UNDECIDED = 5;

    /** The server has only the route of release 0.1.0. It tells its answers apart by {@code retryAfter}. */
    @Test
    void theVisitsOfARefusedBatchAreAskedForOneByOne() {
        CompletableFuture<Boolean> allAsked = new CompletableFuture<>();
        DisposableServer server = HttpServer.create()
                .host("127.0.0.1")
                .route(routes -> routes.post(
                        InternalApi.GRANT,
                        (request, response) -> request.receive()
                                .aggregate()
                                .asByteArray()
                                .map(json ->
                                        Json.read(json, Grant.Request.class).domain())
                                .delayUntil(number -> Mono.fromFuture(allAsked))
                                .flatMap(number -> response.status(number == UNDECIDED ? 503 : 200)
                                        .sendByteArray(Mono.just(
                                                Json.write(new Grant.Response(Grant.Verdict.REFUSED, null, number))))
                                        .then())))
                .bindNow();
        MeterRegistry meters = new SimpleMeterRegistry();
        try {
            GrantBatcher batcher = new GrantBatcher(new InternalEndpoint.Dependencies(
                    new CreateServiceSettings("http://127.0.0.1:" + server.port(), Duration.ofMinutes(1), 1, 1, 100),
                    new InternalSecret("s".repeat(32), ""),
                    HttpResources.get(),
                    meters));

            List<CompletableFuture<Long>> answers = IntStream.range(0, 8)
                    .mapToObj(number -> batcher.grant(new Grant.Request(number, "code", "id", "visitor", null), "r")
                            .handle((grant, failure) -> grant == null ? -1 : grant.retryAfter()))
                    .toList();
            allAsked.complete(true);

            assertThat(answers).map(CompletableFuture::join).containsExactly(0L, 1L, 2L, 3L, 4L, -1L, 6L, 7L);
            assertThat(meters.counter("link.upstream.calls", "route", "grant_batches", "result", "failed")
                            .count())
                    .isEqualTo(1);
        } finally {
            server.disposeNow();
        }
    }
}
