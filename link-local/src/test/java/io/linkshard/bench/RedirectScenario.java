package io.linkshard.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.system.Http;
import io.linkshard.system.TestStack;
import java.util.List;
import java.util.Map;

/**
 * Hot redirects with every click stored, against nginx with a static map and an access log.
 *
 * <p>The two servers take turns on one core. wrk has the other, and shares it with Kafka and the otherwise idle rest of
 * the stack. The consumer is stopped meanwhile and drains the topic afterwards.
 */
final class RedirectScenario implements Scenario {
    @Override
    public void run(Bench bench) throws Exception {
        int count = bench.parameter("links", 10_000);
        LoadComparison comparison = new LoadComparison(bench);
        try (TestStack stack = bench.plan().build()) {
            comparison.start(stack);
            Map<String, String> links = BenchLinks.create(stack.api(), count);
            Nginx nginx = comparison.nginx(stack, links);
            checkAnswers(nginx.url(), links);
            checkAnswers(stack.redirect().url(), links);
            long answered = comparison.compare(
                    stack,
                    new LoadComparison.Side("nginx", nginx, links.keySet(), false),
                    new LoadComparison.Side("Linkshard", stack.redirect(), links.keySet(), false));
            drain(bench, stack, links, answered);
        }
    }

    private static void drain(Bench bench, TestStack stack, Map<String, String> links, long answered) throws Exception {
        // The nodes' own count includes the answers that were on their way when wrk stopped, and the HEAD requests.
        long served = ClickWaits.sumOfNodes(stack, "link_redirects_total", "outcome", "redirected") - links.size();
        bench.say("Storing the clicks");
        stack.start();
        long began = System.nanoTime();
        ClickWaits.awaitConsumed(stack);
        double seconds = Bench.secondsSince(began);
        long stored = BenchLinks.storedClicks(stack.api(), links.keySet());
        bench.say("Clicks served: %,d (wrk read %,d of the answers before it stopped)", served, answered);
        bench.say("Clicks stored: %,d, in %.0f s (%,.0f/s)", stored, seconds, stored / seconds);
        assertThat(stored).as("clicks stored").isEqualTo(served).isGreaterThanOrEqualTo(answered);
    }

    /** wrk sees only the status, so each destination is checked once here. HEAD makes no click. */
    private static void checkAnswers(String url, Map<String, String> links) throws Exception {
        Http visitor = new Http(url);
        List<String> locations = BenchLinks.inParallel(
                links.keySet(), code -> visitor.head("/" + code).expect(302).location());
        assertThat(locations.equals(List.copyOf(links.values())))
                .as("%s gives the right destinations", url)
                .isTrue();
    }
}
