package io.linkshard.system.fault;

import static io.linkshard.system.fault.Faults.TIMEOUT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.local.process.ManagedProcess;
import io.linkshard.system.Metrics;
import io.linkshard.system.Response;
import io.linkshard.system.TestOrder;
import io.linkshard.system.TestStack;
import io.linkshard.system.webhook.Receiver;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/**
 * Promise 11. Links are made, clicked, edited and deleted while every process is killed in turn and the receivers fail.
 * With two MySQL servers, half of the events reach their deliveries without a common transaction.
 */
@Order(TestOrder.LONG)
class WebhookFaultsIT {
    private static final int ROUNDS = Boolean.getBoolean("soak") ? 5 : 1;
    private static final List<String> TYPES =
            List.of("link.created", "link.updated", "link.deleted", "link.clicked", "link.first_clicked");

    /** Each write as "type code", entered once it has been acknowledged. */
    private final Set<String> ledger = ConcurrentHashMap.newKeySet();

    private final AtomicInteger links = new AtomicInteger();
    private volatile boolean stopped;
    private TestStack stack;

    @Test
    void everyEventArrivesUnderOneIdThroughKillsAndOutages() throws Exception {
        ExecutorService team = Executors.newSingleThreadExecutor();
        try (Receiver singles = new Receiver();
                Receiver batches = new Receiver();
                TestStack built = TestStack.plan("webhook-faults")
                        .ownMySql(2)
                        .ownKafka()
                        .createInstances(2)
                        .set("LINK_WEBHOOKS_TIMEOUT", "5s")
                        .build()) {
            stack = built;
            stack.create(0).set("LINK_ROLES", "api");
            stack.create(1).set("LINK_ROLES", "analytics,jobs");
            stack.start();
            List<Receiver> receivers = List.of(singles, batches);
            List<String> webhooks = List.of(
                    singles.subscribe(stack.api(), TYPES), batches.subscribe(stack.api(), TYPES, "batchSize", 50));
            Future<?> work = team.submit(this::work);
            receivers.forEach(receiver -> receiver.await("link.clicked", 5));

            for (int round = 0; round < ROUNDS; round++) {
                harm(receivers);
            }
            awaitMoreLinks();
            stopped = true;
            work.get(TIMEOUT.toSeconds(), TimeUnit.SECONDS);

            awaitAllCounted();
            for (Receiver receiver : receivers) {
                await().atMost(TIMEOUT.multipliedBy(ROUNDS + 1L))
                        .pollInterval(Duration.ofSeconds(1))
                        .untilAsserted(() -> check(receiver));
            }
            assertThat(webhooks)
                    .allMatch(webhook ->
                            stack.api().get(webhook).json().path("failedEvents").asInt() == 0);
        } finally {
            stopped = true;
            team.shutdownNow();
        }
    }

    private void harm(List<Receiver> receivers) {
        // Kafka, a MySQL server and the receivers are out, under services that keep running.
        stack.kafkaServer().kill();
        failUntilAsked(receivers, 503);
        awaitMoreLinks();
        receivers.forEach(receiver -> receiver.answer(204, ""));
        stack.mysqlServer(1).kill();
        stack.start();
        awaitMoreLinks();

        // Every service and the main server die, the sender with requests under way.
        failUntilAsked(receivers, Receiver.HANG);
        stack.create(1).kill();
        receivers.forEach(receiver -> receiver.answer(204, ""));
        awaitMoreLinks();
        List.of(stack.create(0), stack.redirect(), stack.mysqlServer(0)).forEach(ManagedProcess::kill);
        stack.start();
    }

    private static void failUntilAsked(List<Receiver> receivers, int status) {
        receivers.forEach(receiver -> receiver.answer(status, ""));
        for (Receiver receiver : receivers) {
            int before = receiver.requests();
            await().atMost(TIMEOUT).until(() -> receiver.requests() > before);
        }
    }

    private void awaitMoreLinks() {
        int before = links.get();
        await().atMost(TIMEOUT).until(() -> links.get() >= before + 8);
    }

    /** Each step is repeated until its outcome is known. Doing one twice changes nothing, but for a visit. */
    private void work() {
        while (!stopped) {
            String code = "ledger" + links.get();
            String path = "/api/v1/links/" + code;
            until(
                    () -> stack.api().post("/api/v1/links", Map.of("url", "https://example.com/", "code", code)),
                    201,
                    200,
                    409);
            ledger.add("link.created " + code);
            for (int visit = 0; visit < links.get() % 3; visit++) {
                until(() -> stack.visitor().get("/" + code), 302);
            }
            if (links.get() % 2 == 0) {
                until(() -> stack.api().patch(path, Map.of("title", "Edited")), 200);
                ledger.add("link.updated " + code);
            }
            if (links.get() % 5 == 0) {
                until(() -> stack.api().delete(path), 204, 404);
                ledger.add("link.deleted " + code);
            }
            links.incrementAndGet();
        }
    }

    private static void until(Supplier<Response> call, Integer... statuses) {
        await().atMost(TIMEOUT.multipliedBy(2))
                .pollDelay(Duration.ofMillis(20))
                .pollInterval(Duration.ofMillis(200))
                .ignoreException(UncheckedIOException.class)
                .until(() -> List.of(statuses).contains(call.get().status()));
    }

    private void awaitAllCounted() {
        await().atMost(TIMEOUT).until(() -> Metrics.of(stack.redirect()).value("link_clicks_waiting") == 0);
        Instant now = Instant.now();
        await().atMost(TIMEOUT).pollInterval(Duration.ofMillis(500)).until(() -> {
            String counted =
                    stack.api().get("/api/v1/stats").json().path("countedUntil").stringValue(null);
            return counted != null && Instant.parse(counted).isAfter(now);
        });
    }

    private void check(Receiver receiver) {
        assertThat(Stream.of("link.created", "link.updated", "link.deleted")
                        .flatMap(type -> codes(receiver, type).stream().map(code -> type + " " + code)))
                .containsExactlyInAnyOrderElementsOf(ledger);
        List<String> clicked = codes(receiver, "link.clicked");
        assertThat(clicked)
                .hasSize(stack.api()
                        .get("/api/v1/stats")
                        .expect(200)
                        .json()
                        .path("clicks")
                        .asInt());
        assertThat(receiver.events("link.clicked").stream()
                        .map(event -> event.at("/data/clickId"))
                        .distinct())
                .hasSameSizeAs(clicked);
        assertThat(codes(receiver, "link.first_clicked")).containsExactlyInAnyOrderElementsOf(Set.copyOf(clicked));
        assertThat(receiver.unverified()).isZero();
    }

    /** The link of each distinct id, so an event that came under two ids is there twice. */
    private static List<String> codes(Receiver receiver, String type) {
        Map<String, String> byId = new HashMap<>();
        receiver.events(type)
                .forEach(event -> byId.put(
                        event.path("id").asString(), event.at("/data/code").asString()));
        return List.copyOf(byId.values());
    }
}
