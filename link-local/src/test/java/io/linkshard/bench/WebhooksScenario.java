package io.linkshard.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.system.TestStack;
import io.linkshard.system.webhook.Receiver;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;

/**
 * Times clicks from the redirect to a receiver, one in each request, alone and beside a receiver of the same clicks that
 * never answers. Then drains a backlog of clicks to a receiver of batches, and compares that with their counting.
 */
final class WebhooksScenario implements Scenario {
    private static final int ROUNDS = 3;
    private static final Duration TIMEOUT = Duration.ofMinutes(10);
    private static final List<String> CLICKS = List.of("link.clicked");

    private record Delay(double p50, double p99) {}

    private Bench bench;
    private TestStack stack;
    private List<String> codes;

    @Override
    public void run(Bench bench) throws Exception {
        this.bench = bench;
        int links = bench.parameter("links", 20_000);
        int rate = bench.parameter("rate", 200);
        int seconds = bench.parameter("seconds", 10);
        int clicks = bench.parameter("clicks", 200_000);
        try (TestStack started = bench.plan().start()) {
            stack = started;
            ClickWaits.awaitTopic(stack);
            codes = List.copyOf(BenchLinks.create(stack.api(), links).keySet());
            compareDelays(rate, seconds);
            drain("Warm-up", 1, Math.max(1, clicks / 4));
            drain("Batches of 1,000", 2, clicks);
        }
    }

    private void compareDelays(int rate, int seconds) throws IOException {
        Map<String, Long> delays = new ConcurrentHashMap<>();
        try (Receiver healthy = new Receiver(
                        event -> delays.putIfAbsent(event.path("id").asString(), millisSince(event)));
                Receiver hanging = new Receiver()) {
            hanging.answer(Receiver.HANG, "");
            String webhook = healthy.subscribe(stack.api(), CLICKS);
            visit("Warm-up", rate, 2 * seconds, delays);
            List<Delay> alone = new ArrayList<>();
            List<Delay> beside = new ArrayList<>();
            for (int round = 0; round < ROUNDS; round++) {
                alone.add(visit("Alone", rate, seconds, delays));
                int before = hanging.requests();
                String other = hanging.subscribe(stack.api(), CLICKS);
                beside.add(visit("Beside one that hangs", rate, seconds, delays));
                assertThat(hanging.requests())
                        .as("requests to the receiver that hangs")
                        .isGreaterThan(before);
                stack.api().delete(other).expect(204);
            }
            stack.api().delete(webhook).expect(204);
            bench.say(
                    "%nAt %,d clicks a second: p99 %,.0f ms alone and %,.0f ms beside one that hangs; ratio %.2f at p50 and %.2f at p99%n",
                    rate,
                    Bench.median(alone, Delay::p99),
                    Bench.median(beside, Delay::p99),
                    Bench.median(beside, Delay::p50) / Bench.median(alone, Delay::p50),
                    Bench.median(beside, Delay::p99) / Bench.median(alone, Delay::p99));
        }
    }

    private Delay visit(String name, int rate, int seconds, Map<String, Long> delays) throws IOException {
        delays.clear();
        long redirected = new PacedVisitors(stack.redirect().port(), codes)
                .run(rate, seconds)
                .redirected();
        await().atMost(TIMEOUT).until(() -> delays.size() >= redirected);
        long[] sorted =
                delays.values().stream().mapToLong(Long::longValue).sorted().toArray();
        assertThat((long) sorted.length).as("events").isEqualTo(redirected);
        Delay delay = new Delay((double) sorted[sorted.length / 2], (double) sorted[sorted.length * 99 / 100]);
        bench.say("%s: p50 %,.0f ms, p99 %,.0f ms", name, delay.p50(), delay.p99());
        return delay;
    }

    /** The service is frozen while the backlog is published, so both times include its joining the consumer group again. */
    private void drain(String name, int seed, int count) {
        Set<String> ids = ConcurrentHashMap.newKeySet();
        try (Receiver receiver = new Receiver(event -> ids.add(event.path("id").asString()))) {
            String webhook = receiver.subscribe(stack.api(), CLICKS, "batchSize", 1_000);
            var group =
                    stack.sql().rows("SELECT id, workspace_id FROM link_group").get(0);
            AnalyticsTraffic traffic = new AnalyticsTraffic((Long) group.get("workspace_id"), (Long) group.get("id"));
            long before = counted();
            stack.create().pause();
            AnalyticsTraffic.publish(
                    stack,
                    traffic.clicks(
                            seed,
                            count,
                            Instant.now(),
                            Duration.ofSeconds(1),
                            random -> AnalyticsTraffic.pick(codes, random)));
            long began = System.nanoTime();
            stack.create().resume();
            await().atMost(TIMEOUT).until(() -> counted() >= before + count);
            double counting = Bench.secondsSince(began);
            await().atMost(TIMEOUT).until(() -> ids.size() >= count);
            double delivering = Bench.secondsSince(began);
            assertThat((long) ids.size()).as("distinct events").isEqualTo(counted() - before);
            bench.say(
                    "%s: %,d clicks counted at %,.0f/s and delivered at %,.0f/s, the last %.1f s after it was counted",
                    name, count, count / counting, count / delivering, delivering - counting);
            stack.api().delete(webhook).expect(204);
        }
    }

    private long counted() {
        return stack.sql().number("SELECT SUM(clicks) FROM click_usage");
    }

    private static long millisSince(JsonNode event) {
        return Duration.between(Instant.parse(event.path("timestamp").asString()), Instant.now())
                .toMillis();
    }
}
