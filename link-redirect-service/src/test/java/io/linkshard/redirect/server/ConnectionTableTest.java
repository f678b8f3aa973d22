package io.linkshard.redirect.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.HttpRequest;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class ConnectionTableTest {
    private static final String START = "GET /abc HTTP/1.1\r\nHost: localhost\r\n";
    private static final String LARGE_HEADER = "Cookie: " + "c".repeat(32_000) + "\r\n";

    private final ConnectionTable table = new ConnectionTable(3, 300_000, new SimpleMeterRegistry());

    @Test
    void headersThatTrickleInDoNotPutOffTheirDeadline() {
        Client client = new Client().send(START);

        client.pass(ClientConnection.HEADER_TIMEOUT.minusSeconds(1)).send("a: b\r\n");
        assertThat(client.isOpen()).isTrue();
        assertThat(client.pass(Duration.ofSeconds(1)).isOpen()).isFalse();
    }

    @Test
    void eachRequestHasItsOwnDeadlineAndAnIdleConnectionHasNone() {
        Client client = new Client().send(START);
        for (int i = 0; i < 3; i++) {
            client.pass(ClientConnection.HEADER_TIMEOUT.minusSeconds(1)).send("\r\n" + START);
        }

        assertThat(client.send("\r\n").pass(Duration.ofMinutes(5)).isOpen()).isTrue();
    }

    @Test
    void aBodyHasLonger() {
        Client client = new Client().send("POST /abc HTTP/1.1\r\n").send("Content-Length: 9\r\n\r\na");

        client.pass(ClientConnection.BODY_TIMEOUT.minusSeconds(1)).send("b");
        assertThat(client.isOpen()).isTrue();
        assertThat(client.pass(Duration.ofSeconds(1)).isOpen()).isFalse();
    }

    @Test
    void aNewConnectionTakesThePlaceOfTheOldestUnusedOne() {
        Client busy = new Client().send(START + "\r\n");
        Client stalled = new Client().send(START);
        Client silent = new Client();

        Client newcomer = new Client();

        assertThat(stalled.isOpen()).isFalse();
        assertThat(new Client[] {busy, silent, newcomer}).allMatch(Client::isOpen);
    }

    @Test
    void pastTheMemoryLimitTheOldestLargeRequestGoes() {
        Client small = new Client().send(START);
        Client first = new Client().send(START + LARGE_HEADER + "a");

        Client second = new Client().send(START + LARGE_HEADER + "a");

        assertThat(first.isOpen()).isFalse();
        assertThat(new Client[] {small, second}).allMatch(Client::isOpen);
    }

    @Test
    void tooManyHeadersAreRefused() {
        Client client = new Client();
        String most = START + "a:b\r\n".repeat(RequestDecoder.MAX_HEADERS - 1);

        client.channel.writeInbound(Unpooled.copiedBuffer(most + "\r\n" + most + "a:b\r\n\r\n", ISO_8859_1));

        assertThat(client.channel.inboundMessages())
                .filteredOn(HttpRequest.class::isInstance)
                .extracting(request -> ((HttpRequest) request).decoderResult().isSuccess())
                .containsExactly(true, false);
    }

    @Test
    void aFinishedLargeRequestLeavesNothingBehind() {
        Client first = new Client();
        Object decoder = first.channel.pipeline().get(RequestDecoder.NAME);
        first.send(START + LARGE_HEADER).send("\r\n");

        new Client().send(START + LARGE_HEADER + "a");

        assertThat(first.isOpen()).isTrue();
        assertThat(first.channel.pipeline().get(RequestDecoder.NAME)).isNotSameAs(decoder);
    }

    private final class Client {
        final EmbeddedChannel channel = new EmbeddedChannel();
        final ClientConnection connection = table.add(channel);

        Client() {
            channel.freezeTime();
            channel.pipeline().addLast(RequestDecoder.NAME, new RequestDecoder(connection));
        }

        Client send(String text) {
            channel.writeInbound(Unpooled.copiedBuffer(text, ISO_8859_1));
            channel.releaseInbound();
            connection.enforceLimits(0);
            return this;
        }

        Client pass(Duration time) {
            channel.advanceTimeBy(time.toNanos(), TimeUnit.NANOSECONDS);
            channel.runPendingTasks();
            return this;
        }

        boolean isOpen() {
            return channel.isOpen();
        }
    }
}
