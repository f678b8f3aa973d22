package io.linkshard.system.visit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.common.code.ShortCode;
import io.linkshard.local.service.Service;
import io.linkshard.system.Metrics;
import io.linkshard.system.TestStack;
import java.io.IOException;
import java.net.ConnectException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/**
 * Crowds and guessers on two nodes, with a Redis of their own to flush, counting what reaches MySQL. They take the whole
 * processor, and beside another class could starve the relay that keeps the filters trusted.
 */
@Isolated
class CrowdIT {
    private static final Duration TIMEOUT = Duration.ofSeconds(90);
    private static TestStack stack;

    @BeforeAll
    static void start(@TempDir Path pages) throws IOException {
        Files.writeString(pages.resolve("gone.html"), "<h1>Our own: {{title}}</h1>");
        stack = TestStack.plan("crowd")
                .ownRedis()
                .redirectNodes(2)
                // These tests count queries, and a busy machine must not turn slowness into more of them.
                .set("LINK_REDIS_TIMEOUT", "10s")
                .set("LINK_CREATE_TIMEOUT", "30s")
                // So that the filters are well filled, and have had to grow.
                .set("LINK_FILTER_MIN_CAPACITY", "64")
                .set("LINK_GEO_COUNTRY_HEADER", "CF-IPCountry")
                .set("LINK_PAGES_DIR", pages.toString())
                .start();
    }

    @AfterAll
    static void stop() {
        stack.close();
    }

    @Test
    void unknownPathsCostNextToNoLookUps() throws IOException {
        awaitFilters();
        double before = lookUps();

        assertThat(RawConnection.askAll(
                        stack.redirect(),
                        IntStream.range(0, 500)
                                .mapToObj(i -> RawConnection.get("/path-" + i + "/a/b%20c"))
                                .toList()))
                .allMatch(reply -> reply.status() == 404);

        assertThat(lookUps() - before).as("of 2,000 codes tried").isLessThan(100);
    }

    @Test
    void aHundredThousandUnknownCodesCostAtMostTwoHundredLookUps() throws Exception {
        for (int batch = 0; batch < 10; batch++) {
            var links = IntStream.range(batch * 1000, batch * 1000 + 1000)
                    .mapToObj(i -> Map.of("url", "https://example.com/known/" + i))
                    .toList();
            stack.api().post("/api/v1/batch", Map.of("links", links)).expect(200);
        }
        // A filter that has yet to grow would be untrusted for a moment in mid-count.
        await().atMost(TIMEOUT)
                .during(Duration.ofSeconds(1))
                .until(() -> Metrics.of(stack.create()).value("link_filter_fill_ratio") <= 0.9);
        awaitFilters();
        double before = lookUps();

        ExecutorService guessers = Executors.newFixedThreadPool(16);
        try {
            List<Future<Long>> notFound = guessers.invokeAll(IntStream.range(0, 16)
                    .<Callable<Long>>mapToObj(guesser -> () ->
                            RawConnection.askAll(stack.redirect(guesser % 2), guesses("g" + guesser, 6250)).stream()
                                    .filter(reply -> reply.status() == 404)
                                    .count())
                    .toList());
            for (Future<Long> count : notFound) {
                assertThat(count.get()).isEqualTo(6250);
            }
        } finally {
            guessers.shutdownNow();
        }

        assertThat(lookUps() - before).isLessThanOrEqualTo(200);
    }

    @Test
    void aThousandVisitorsToOneColdLinkCostOneLookUp() throws IOException {
        awaitFilters();
        // The first call of its kind is slow, and a node waits only so long for another's lock.
        String warmUp = coldLink("https://example.com/warm-up");
        stack.visitor(0).get("/" + warmUp).expect(302);
        stack.visitor(1).get("/" + coldLink("https://example.com/warm-up-too")).expect(302);
        String code = coldLink("https://example.com/cold");
        double before = lookUps();

        List<RawConnection.Reply> replies = crowd(1000, code, () -> {});

        assertThat(replies).extracting(RawConnection.Reply::location).containsOnly("https://example.com/cold");
        assertThat(lookUps() - before).isEqualTo(1);
    }

    @Test
    void fiveHundredVisitorsToALinkLimitedToTenGetTenRedirectsThoughRedisIsFlushed() throws IOException {
        String code = stack.api().shorten("https://example.com/prize", "maxClicks", 10);

        List<RawConnection.Reply> replies = crowd(500, code, () -> stack.redis().flushall());

        assertThat(replies.stream().collect(Collectors.groupingBy(RawConnection.Reply::status, Collectors.counting())))
                .isEqualTo(Map.of(302, 10L, 410, 490L));
    }

    @Test
    void aStoppingNodeAnswersAndCountsTheVisitThatItIsStillLookingUp() throws IOException {
        awaitFilters();
        String code = coldLink("https://example.com/last-visit");
        Service node = stack.redirect(1);
        try (RawConnection waiting = new RawConnection(node);
                RawConnection idle = new RawConnection(node)) {
            stack.create().pause();
            CompletableFuture<Void> stopped;
            try {
                waiting.send(RawConnection.get("/" + code, "User-Agent: curl/8"));
                await().atMost(TIMEOUT).until(() -> stack.redis().exists(redisKey(code)) == 1);
                stopped = CompletableFuture.runAsync(node::stop);
                assertThat(idle.closedByNode()).isTrue();
            } finally {
                stack.create().resume();
            }
            assertThat(waiting.read().location()).isEqualTo("https://example.com/last-visit");
            stopped.join();
            await().atMost(TIMEOUT)
                    .until(() -> stack.api().link(code).path("clicks").asInt() == 1);
        } finally {
            node.restart();
        }
    }

    @Test
    void visitorsWhoReconnectAtOnceLoseNoClickToAStop() throws Exception {
        String code = stack.api().shorten("https://example.com/busy");
        Service node = stack.redirect(1);
        AtomicLong served = new AtomicLong();
        Callable<Void> visitor = () -> {
            while (true) {
                try (RawConnection wire = new RawConnection(node)) {
                    for (int i = 0; i < 50; i++) {
                        wire.send(RawConnection.get("/" + code, "User-Agent: curl/8"));
                        served.addAndGet(wire.read().status() == 302 ? 1 : 0);
                    }
                } catch (IOException e) {
                    if (e instanceof ConnectException) {
                        return null;
                    }
                }
            }
        };
        ExecutorService visitors = Executors.newFixedThreadPool(8);
        try {
            List<Future<Void>> running = IntStream.range(0, 8)
                    .mapToObj(i -> visitors.submit(visitor))
                    .toList();
            await().atMost(TIMEOUT).until(() -> served.get() > 500);
            node.stop();
            for (Future<Void> each : running) {
                each.get();
            }
            assertThat(node.log()).doesNotContain("Dropping");
        } finally {
            visitors.shutdownNow();
            node.restart();
        }

        // More is possible: a counted answer may be lost with its connection.
        await().atMost(TIMEOUT)
                .until(() -> stack.api().link(code).path("clicks").asLong() >= served.get());
    }

    @Test
    void aRuleByCountryTakesTheProxysWord() {
        var swiss = Map.of("when", Map.of("country", List.of("CH")), "url", "https://example.ch/");
        String path = "/" + stack.api().shorten("https://example.com/", "rules", List.of(swiss));

        assertThat(stack.visitor().header("CF-IPCountry", "ch").get(path).location())
                .isEqualTo("https://example.ch/");
        assertThat(stack.visitor().header("CF-IPCountry", "XX").get(path).location())
                .isEqualTo("https://example.com/");
    }

    @Test
    void theOperatorsPageReplacesOurs() {
        String code = stack.api().shorten("https://example.com/off", "enabled", false);

        assertThat(stack.visitor().get("/" + code).expect(410).text())
                .isEqualTo("<h1>Our own: This link has ended</h1>");
    }

    /** Everyone is connected before the first asks, and everyone has asked before the first answer is read. */
    private static List<RawConnection.Reply> crowd(int size, String code, Runnable halfway) throws IOException {
        List<RawConnection> wires = new ArrayList<>();
        try {
            while (wires.size() < size) {
                wires.add(new RawConnection(stack.redirect(wires.size() % 2)));
            }
            for (int i = 0; i < size; i++) {
                if (i == size / 2) {
                    halfway.run();
                }
                wires.get(i).send(RawConnection.get("/" + code, "User-Agent: " + OnSharedStack.IPHONE));
            }
            List<RawConnection.Reply> replies = new ArrayList<>();
            for (RawConnection wire : wires) {
                replies.add(wire.read());
            }
            return replies;
        } finally {
            for (RawConnection wire : wires) {
                wire.close();
            }
        }
    }

    private static String coldLink(String url) {
        String code = stack.api().shorten(url);
        assertThat(stack.redis().del(redisKey(code))).isEqualTo(1);
        return code;
    }

    private static String redisKey(String code) {
        return stack.keyPrefix() + ":{" + new ShortCode(code).shard() + "}:0:" + code;
    }

    /** Until both nodes turn guesses at every shard away: one that is not would cost about 20 look-ups. */
    private static void awaitFilters() {
        await().atMost(TIMEOUT).until(() -> {
            double before = lookUps();
            for (int node = 0; node < 2; node++) {
                RawConnection.askAll(
                        stack.redirect(node), guesses(UUID.randomUUID().toString(), 600));
            }
            return lookUps() - before <= 3;
        });
    }

    private static List<String> guesses(String prefix, int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> RawConnection.get("/" + prefix + "-" + i))
                .toList();
    }

    private static double lookUps() {
        return Metrics.of(stack.create()).value("link_resolve_lookups_total");
    }
}
