package io.linkshard.redirect.server;

import static java.util.Objects.requireNonNull;

import io.linkshard.redirect.visit.VisitHandler;
import io.linkshard.redirect.visit.VisitRequest;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.HttpMethod;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import org.reactivestreams.Publisher;
import org.springframework.boot.reactor.netty.NettyReactiveWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.netty.Connection;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerResponse;

/**
 * Takes every request on the public port that {@link FastPathHandler} leaves. WebFlux's dispatcher would cost several
 * times what the redirect does.
 */
@Component
final class FallbackRoute implements WebServerFactoryCustomizer<NettyReactiveWebServerFactory> {
    private static final int MAX_FORM = 4096;

    private final VisitHandler handler;
    private final RequestTracker tracker;
    private final ConnectionLimits limits;

    FallbackRoute(VisitHandler handler, RequestTracker tracker, ConnectionLimits limits) {
        this.limits = limits;
        this.handler = handler;
        this.tracker = tracker;
    }

    @Override
    public void customize(NettyReactiveWebServerFactory factory) {
        factory.addRouteProviders(routes -> routes.route(request -> true, this::handle));
        factory.addServerCustomizers(server -> server.doOnChannelInit((observer, channel, address) ->
                FastPathHandler.install(channel.pipeline(), handler, tracker, limits.admit(channel))));
    }

    private Publisher<Void> handle(HttpServerRequest request, HttpServerResponse response) {
        if (!request.method().equals(HttpMethod.POST)) {
            return answer(request, response, "");
        }
        return request.receive()
                .asString(StandardCharsets.ISO_8859_1)
                .reduce("", (form, part) -> form.length() > MAX_FORM ? form : form + part)
                .flatMap(form -> answer(request, response, form));
    }

    private Mono<Void> answer(HttpServerRequest request, HttpServerResponse response, String form) {
        if (!tracker.isRunning()) {
            // A balancer tries another node after a closed connection, but hands a 503 to the visitor.
            request.withConnection(Connection::dispose);
            return Mono.never();
        }
        long startNanos = System.nanoTime();
        tracker.pending.incrementAndGet();
        InetAddress peer = ((InetSocketAddress) requireNonNull(request.connectionRemoteAddress())).getAddress();
        return Mono.fromFuture(
                        handler.answer(new VisitRequest(
                                request.method(), request.uri(), request.requestHeaders(), peer, form)),
                        true)
                .flatMap(answer -> {
                    tracker.record(answer, startNanos);
                    response.status(answer.status()).header("Date", DateHeader.now());
                    answer.headers(response::header);
                    return answer.body().length == 0 || request.method().equals(HttpMethod.HEAD)
                            ? response.send()
                            : response.sendObject(Unpooled.wrappedBuffer(answer.body()))
                                    .then();
                })
                .doFinally(end -> tracker.pending.decrementAndGet());
    }
}
