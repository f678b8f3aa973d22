package io.linkshard.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.system.Metrics;
import io.linkshard.system.TestStack;
import java.util.Map;

/** Redirects by a node with no cache of its own, so that each asks Redis, against nginx. */
final class RedisHitsScenario implements Scenario {
    @Override
    public void run(Bench bench) throws Exception {
        int count = bench.parameter("links", 10_000);
        LoadComparison comparison = new LoadComparison(bench);
        try (TestStack stack = bench.plan().set("LINK_NODE_CACHE_SIZE", "0B").build()) {
            comparison.start(stack);
            Map<String, String> links = BenchLinks.create(stack.api(), count);
            comparison.compare(
                    stack,
                    new LoadComparison.Side("nginx", comparison.nginx(stack, links), links.keySet(), false),
                    new LoadComparison.Side("Linkshard", stack.redirect(), links.keySet(), false));
            Metrics node = Metrics.of(stack.redirect());
            double share =
                    node.value("link_cache_lookups_total", "level", "redis") / node.value("link_redirects_total");
            bench.say("Redis was asked for %.1f%% of the redirects; the others shared a look-up", 100 * share);
            assertThat(share).as("share of redirects that Redis answered").isGreaterThan(0.9);
        }
    }
}
