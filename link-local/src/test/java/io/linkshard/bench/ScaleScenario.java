package io.linkshard.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.common.code.Shards;
import io.linkshard.local.service.Service;
import io.linkshard.system.Http;
import io.linkshard.system.Metrics;
import io.linkshard.system.TestStack;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;

/**
 * Four operations from one client, on a million links and then on ten million, with a 256 MB buffer pool and no help
 * from the system's page cache. No link or URL is asked for twice.
 */
final class ScaleScenario implements Scenario {
    private static final int ROUNDS = 3;

    private record Figure(double millis, double pageReads) {}

    private record Operation(String name, Consumer<TestStack> once) {}

    private Iterator<String> coldCodes;
    private Iterator<String> urls;

    @Override
    public void run(Bench bench) throws Exception {
        int links = bench.parameter("links", 1_000_000);
        int calls = bench.parameter("calls", 500);
        int warmUp = bench.parameter("warm-up-calls", 5_000);
        int asked = warmUp + ROUNDS * calls;
        try (TestStack stack = bench.plan().build()) {
            stack.mysqlServer().options("--innodb-buffer-pool-size=256M", "--innodb-flush-method=O_DIRECT");
            stack.start();
            Map<String, String> real = BenchLinks.create(stack.api(), 2 * asked);
            urls = real.values().iterator();
            BulkLinkLoader loader =
                    new BulkLinkLoader(stack.sql(), real.keySet().iterator().next());
            List<Map<String, Figure>> sizes = new ArrayList<>();
            int stored = real.size();
            for (int size : List.of(links, 10 * links)) {
                bench.say("Growing to %,d links", size);
                coldCodes = loader.add(size - stored, asked).iterator();
                stored = size;
                rebuildFilter(stack);
                restartServices(stack);
                bench.say("They take %,d MB", ResourceUsage.tableBytes(stack.sql(), "link_[0-9]+") >> 20);
                Map<String, Figure> figures = new LinkedHashMap<>();
                for (Operation operation : operations()) {
                    measure(stack, operation, warmUp);
                    List<Figure> rounds = new ArrayList<>();
                    while (rounds.size() < ROUNDS) {
                        rounds.add(measure(stack, operation, calls));
                    }
                    figures.put(
                            operation.name(),
                            new Figure(Bench.median(rounds, Figure::millis), Bench.median(rounds, Figure::pageReads)));
                }
                sizes.add(figures);
            }
            bench.say("%n%-16s %,22d %,22d %6s", "links", links, 10 * links, "ratio");
            sizes.get(0).forEach((name, small) -> {
                Figure large = sizes.get(1).get(name);
                bench.say(
                        "%-16s %6.2f ms %6.1f pages %6.2f ms %6.1f pages %6.2f",
                        name,
                        small.millis(),
                        small.pageReads(),
                        large.millis(),
                        large.pageReads(),
                        large.millis() / small.millis());
            });
        }
    }

    private List<Operation> operations() {
        return List.of(
                new Operation("create", stack -> stack.api().shorten("https://example.com/" + UUID.randomUUID())),
                new Operation(
                        "cold redirect",
                        stack -> stack.visitor().head("/" + coldCodes.next()).expect(302)),
                new Operation(
                        "first page",
                        stack -> assertThat(found(stack, "limit=50")).isEqualTo(50)),
                new Operation(
                        "look-up by URL",
                        stack -> assertThat(found(stack, "url=" + Http.encode(urls.next())))
                                .isEqualTo(1)));
    }

    private static int found(TestStack stack, String query) {
        return stack.api()
                .get("/api/v1/links?" + query)
                .expect(200)
                .json()
                .path("items")
                .size();
    }

    private static Figure measure(TestStack stack, Operation operation, int calls) {
        long pages = ResourceUsage.pageReads(stack.sql());
        long began = System.nanoTime();
        for (int i = 0; i < calls; i++) {
            operation.once().accept(stack);
        }
        return new Figure(
                1000 * Bench.secondsSince(began) / calls,
                (double) (ResourceUsage.pageReads(stack.sql()) - pages) / calls);
    }

    /** Or the second size would run on code that the first had warmed, and look the better for it. */
    private static void restartServices(TestStack stack) {
        stack.services().forEach(Service::stop);
        stack.services().forEach(Service::start);
    }

    /** The loaded links are in no change log, so only a new filter knows them. */
    private static void rebuildFilter(TestStack stack) {
        double before = Metrics.of(stack.create()).value("link_filter_rebuilds_total");
        stack.redis().flushall();
        await().atMost(Duration.ofMinutes(30))
                .pollInterval(Duration.ofSeconds(1))
                .during(Duration.ofSeconds(5))
                .until(() -> {
                    Metrics metrics = Metrics.of(stack.create());
                    return metrics.value("link_filter_rebuilds_total") >= before + Shards.COUNT
                            && metrics.value("link_filter_trusted_shards") == Shards.COUNT
                            && metrics.value("link_filter_fill_ratio") < 0.9;
                });
    }
}
