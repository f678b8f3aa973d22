package io.linkshard.system.visit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.local.service.Service;
import io.linkshard.system.Metrics;
import io.linkshard.system.TestStack;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Clients that connect and then stop, against a node with the heap that {@code bin/run} gives it. */
@Isolated
class StalledClientsIT {
    private static final String START = "GET /robots.txt HTTP/1.1\r\nHost: localhost\r\n";
    private static final String LARGE_HEADER = "Cookie: " + "c".repeat(32_000);
    private static TestStack stack;
    private static String code;

    private final Service node = stack.redirect();
    private final List<SocketChannel> clients = new ArrayList<>();

    @BeforeAll
    static void start() {
        stack = TestStack.plan("stalled-clients").start();
        code = stack.api().shorten("https://example.com/");
        stack.visitor().get("/" + code).expect(302);
    }

    @AfterEach
    void disconnect() throws IOException {
        for (SocketChannel client : clients) {
            client.close();
        }
    }

    @AfterAll
    static void stop() {
        stack.close();
    }

    static Stream<Arguments> stalls() {
        return Stream.of(
                Arguments.of(15_000, Named.of("in a large header", START + LARGE_HEADER)),
                Arguments.of(15_000, Named.of("idle after a large header", START + LARGE_HEADER + "\r\n\r\n")));
    }

    @ParameterizedTest(name = "{0} clients {1}")
    @MethodSource("stalls")
    void aNewVisitorIsAnswered(int count, String sent) throws IOException {
        byte[] bytes = sent.getBytes(ISO_8859_1);
        for (int i = 0; i < count; i++) {
            connect(bytes);
        }

        long start = System.nanoTime();
        assertThat(RawConnection.ask(node, RawConnection.get("/" + code)).status())
                .isEqualTo(302);
        System.out.printf("Answered in %d ms beside %d clients%n", (System.nanoTime() - start) / 1_000_000, count);
        assertThat(node.isReady()).isTrue();
        assertThat(Metrics.of(node).value("link_connections_evicted_total")).isPositive();
    }

    @Test
    void anUnfinishedHeaderTimesOutWhileAnIdleConnectionStays() throws IOException {
        try (RawConnection idle = new RawConnection(node);
                RawConnection stalled = new RawConnection(node)) {
            idle.send(START + LARGE_HEADER + "\r\n\r\n");
            assertThat(idle.read().status()).isEqualTo(200);
            stalled.timeout(Duration.ofSeconds(30));
            stalled.send(START);

            assertThat(stalled.closedByNode()).isTrue();
            idle.send(RawConnection.get("/" + code) + RawConnection.get("/" + code, "Connection: close"));
            assertThat(List.of(idle.read().status(), idle.read().status())).containsOnly(302);
        }
    }

    private void connect(byte[] bytes) throws IOException {
        URI address = URI.create(node.url());
        SocketChannel client = SocketChannel.open();
        clients.add(client);
        client.socket().connect(new InetSocketAddress(address.getHost(), address.getPort()), 10_000);
        try {
            client.write(ByteBuffer.wrap(bytes));
        } catch (SocketException e) {
            // The node has closed this one already, to make room.
        }
    }
}
