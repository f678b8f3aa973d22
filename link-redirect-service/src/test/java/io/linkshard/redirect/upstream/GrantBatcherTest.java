package io.linkshard.redirect.upstream;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.common.Json;
import io.linkshard.common.internal.Grant;
import io.linkshard.common.internal.InternalApi;
import io.linkshard.common.internal.InternalSecret;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.publisher.Mono;
import reactor.netty.DisposableServer;
import reactor.netty.http.HttpResources;
import reactor.netty.http.server.HttpServer;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerResponse;

/** A visit's number travels as its domain, and comes back as {@code retryAfter}. */
class GrantBatcherTest {
    private static final int REFUSED = 3;
    private static final int HANGS = 5;

    private final CompletableFuture<Boolean> allAsked = new CompletableFuture<>();

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aBatchThatIsRefusedOrHangsIsAskedForOneByOne(boolean batchHangs) {
        CompletableFuture<Boolean> batchCame = new CompletableFuture<>();
        DisposableServer server = HttpServer.create()
                .host("127.0.0.1")
                .route(routes -> routes.post(InternalApi.GRANT, this::grant)
                        .post(InternalApi.GRANT_BATCH, (request, response) -> {
                            batchCame.complete(true);
                            return batchHangs ? Mono.never() : response.sendNotFound();
                        }))
                .bindNow();
        try {
            GrantBatcher batcher = new GrantBatcher(new InternalEndpoint.Dependencies(
                    new CreateServiceSettings("http://127.0.0.1:" + server.port(), Duration.ofSeconds(8), 1, 2, 100),
                    new InternalSecret("s".repeat(32), ""),
                    HttpResources.get(),
                    new SimpleMeterRegistry()));

            List<CompletableFuture<Long>> answers = IntStream.range(0, 8)
                    .mapToObj(number -> batcher.grant(new Grant.Request(number, "code", "id", "visitor", null), "r")
                            .handle((grant, failure) -> grant == null ? -1 : grant.retryAfter()))
                    .collect(Collectors.toCollection(ArrayList::new));
            allAsked.complete(true);

            CompletableFuture<Long> hanging = answers.remove(HANGS);
            assertThat(answers).map(CompletableFuture::join).containsExactly(0L, 1L, 2L, -1L, 4L, 6L, 7L);
            assertThat(hanging).isNotDone();
            assertThat(batchCame).isDone();
        } finally {
            server.disposeNow();
        }
    }

    private Mono<Void> grant(HttpServerRequest request, HttpServerResponse response) {
        return request.receive()
                .aggregate()
                .asByteArray()
                .map(json -> Json.read(json, Grant.Request.class).domain())
                .delayUntil(number -> number == HANGS ? Mono.never() : Mono.fromFuture(allAsked))
                .flatMap(number -> response.status(number == REFUSED ? 503 : 200)
                        .sendByteArray(Mono.just(Json.write(new Grant.Response(Grant.Verdict.REFUSED, null, number))))
                        .then());
    }
}
