package io.linkshard.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.system.Metrics;
import io.linkshard.system.TestStack;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Guesses at codes that no link has, against nginx's own 404 page, counting those that reach MySQL. */
final class UnknownCodesScenario implements Scenario {
    private static final int GUESSES = 200_000;

    @Override
    public void run(Bench bench) throws Exception {
        int count = bench.parameter("links", 10_000);
        LoadComparison comparison = new LoadComparison(bench);
        try (TestStack stack = bench.plan().build()) {
            comparison.start(stack);
            Map<String, String> links = BenchLinks.create(stack.api(), count);
            List<String> guesses = IntStream.range(0, GUESSES)
                    .mapToObj(number -> "x-" + Integer.toString(number, 36))
                    .toList();
            comparison.compare(
                    stack,
                    new LoadComparison.Side("nginx", comparison.nginx(stack, links), guesses, true),
                    new LoadComparison.Side("Linkshard", stack.redirect(), guesses, true));
            Metrics node = Metrics.of(stack.redirect());
            double guessed = node.value("link_redirects_total");
            assertThat(node.value("link_redirects_total", "outcome", "not_found"))
                    .as("answers that were 404")
                    .isEqualTo(guessed);
            bench.say(
                    "Look-ups in MySQL: %,.0f for %,.0f guesses",
                    Metrics.of(stack.create()).value("link_resolve_lookups_total"), guessed);
        }
    }
}
