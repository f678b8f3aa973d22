package io.linkshard.create.webhook.send;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.create.webhook.Attempt;
import io.linkshard.create.webhook.Payload;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Every name leads to this test's own server on loopback. */
@Timeout(60)
class ReceiverClientTest {
    private static final Payload PAYLOAD = new Payload("evt_1", "link.clicked", 1, "{}".getBytes(UTF_8));
    private static final ReceiverClient.NameService TO_LOOPBACK = host -> new InetAddress[] {TestReceiver.LOOPBACK};
    private static final Duration AMPLE = Duration.ofMinutes(5);

    private final TestReceiver receiver = new TestReceiver();

    @AfterEach
    void stop() {
        receiver.close();
    }

    @Test
    void aNameThatLeadsToAPrivateAddressIsCalledOnlyIfTheOperatorAllowsIt() {
        for (String url : List.of(receiver.url("crm.example"), receiver.url())) {
            assertThat(post(url, TO_LOOPBACK, AMPLE).error()).isEqualTo("addressNotAllowed");
        }
        assertThat(receiver.ids).isEmpty();

        Attempt allowed = post(AMPLE);

        assertThat(allowed.status()).isEqualTo(200);
        assertThat(allowed.answer()).isEqualTo("thanks");
        assertThat(receiver.ids).containsExactly("evt_1");
    }

    @Test
    void theAddressThatWasCheckedIsTheOneConnectedTo() {
        AtomicInteger lookups = new AtomicInteger();
        ReceiverClient.NameService once = host -> {
            if (lookups.incrementAndGet() > 1) {
                throw new UnknownHostException(host);
            }
            return TO_LOOPBACK.resolve(host);
        };

        assertThat(post(receiver.url("crm.example"), once, AMPLE, "127.0.0.1/32")
                        .status())
                .isEqualTo(200);
        assertThat(post(receiver.url("crm.example"), once, AMPLE, "127.0.0.1/32")
                        .error())
                .isEqualTo("unknownHost");
    }

    @Test
    void aRedirectIsAFailureAndIsNotFollowed() {
        receiver.handler =
                exchange -> TestReceiver.answer(exchange, 307, "", "Location", receiver.url() + "/elsewhere");

        Attempt attempt = post(AMPLE);

        assertThat(attempt.status()).isEqualTo(307);
        assertThat(attempt.succeeded()).isFalse();
        assertThat(receiver.ids).hasSize(1);
    }

    @Test
    void anAnswerWithoutEndIsCutOff() {
        receiver.handler = exchange -> {
            exchange.sendResponseHeaders(200, 0);
            while (!Thread.currentThread().isInterrupted()) {
                exchange.getResponseBody().write("x".repeat(4_096).getBytes(UTF_8));
            }
        };

        Attempt attempt = post(AMPLE);

        assertThat(attempt.succeeded()).isTrue();
        assertThat(attempt.answer()).hasSize(ReceiverClient.MAX_ANSWER_BYTES);
    }

    @Test
    void silenceEndsAtTheTimeout() {
        receiver.handler = exchange -> {};

        assertThat(post(Duration.ofMillis(500)).error()).isEqualTo("timeout");
    }

    /** No single read waits long, so only a deadline for the whole request ends this within the test's own. */
    @Test
    void soDoesAnAnswerThatTrickles() {
        receiver.handler = exchange -> {
            exchange.sendResponseHeaders(500, 0);
            while (!Thread.currentThread().isInterrupted()) {
                exchange.getResponseBody().write('x');
                exchange.getResponseBody().flush();
                LockSupport.parkNanos(Duration.ofMillis(200).toNanos());
            }
        };

        assertThat(post(Duration.ofSeconds(1)).succeeded()).isFalse();
    }

    private Attempt post(Duration timeout) {
        return post(receiver.url("crm.example"), TO_LOOPBACK, timeout, "127.0.0.1/32");
    }

    private static Attempt post(String url, ReceiverClient.NameService names, Duration timeout, String... allowed) {
        AddressGuard guard = new AddressGuard(AddressGuardTest.allowing(allowed));
        try (ReceiverClient client = new ReceiverClient(guard, names, timeout, Clock.systemUTC())) {
            return client.post(url, List.of("whsec_c2VjcmV0"), PAYLOAD).attempt();
        }
    }
}
