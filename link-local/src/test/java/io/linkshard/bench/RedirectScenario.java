package io.linkshard.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.local.process.ManagedProcess;
import io.linkshard.local.service.Service;
import io.linkshard.system.Http;
import io.linkshard.system.Metrics;
import io.linkshard.system.TestStack;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Hot redirects with every click stored, against nginx with a static map and an access log.
 *
 * <p>The two servers take turns on one core. wrk has the other, and shares it with Kafka and the otherwise idle rest of
 * the stack. The consumer is stopped meanwhile and drains the topic afterwards.
 */
final class RedirectScenario implements Scenario {
    private static final int ROUNDS = 3;

    @Override
    public void run(Bench bench) throws Exception {
        int linkCount = bench.parameter("links", 10_000);
        int seconds = bench.parameter("seconds", 4);
        int warmUp = bench.parameter("warm-up", 60);
        Cores cores = Cores.available();

        try (TestStack stack = bench.plan().build()) {
            bench.say("Starting the stack and creating %,d links", linkCount);
            stack.create().set("LINK_ROLES", "api,jobs");
            Service consumer = stack.addCreate().set("LINK_ROLES", "analytics");
            stack.redirect().pinTo(cores.server());
            stack.start();
            Map<String, String> links = Links.create(stack.api(), linkCount);
            Clicks.awaitTopic(stack);
            consumer.stop();
            Nginx nginx = stack.add(new Nginx(stack.directory(), links));
            nginx.pinTo(cores.server());
            nginx.start();
            checkAnswers(nginx.url(), links);
            checkAnswers(stack.redirect().url(), links);

            List<ManagedProcess> others =
                    List.of(stack.kafkaServer(), stack.mysqlServer(), stack.redisServer(), stack.create());
            cores.keepOffServer(others);
            Wrk wrk = new Wrk(stack.directory().root(), links.keySet(), cores.load());
            bench.say("Warming up");
            long answered = wrk.warmUp(stack.redirect(), warmUp).stream()
                    .mapToLong(Wrk.Result::requests)
                    .sum();
            Clicks.awaitPublished(stack);
            redirects(wrk, nginx.url(), 2);

            List<Wrk.Result> baseline = new ArrayList<>();
            List<Wrk.Result> measured = new ArrayList<>();
            for (int round = 0; round < ROUNDS; round++) {
                baseline.add(redirects(wrk, nginx.url(), seconds));
                measured.add(redirects(wrk, stack.redirect().url(), seconds));
                long spooled = (long) Metrics.of(stack.redirect()).value("link_clicks_waiting", "place", "spool");
                Clicks.awaitPublished(stack);
                answered += measured.get(round).requests();
                bench.say(
                        "Round %d: nginx %,.0f/s, Linkshard %,.0f/s, %,d clicks left in the spool",
                        round + 1,
                        baseline.get(round).rate(),
                        measured.get(round).rate(),
                        spooled);
            }
            bench.say("%n%-10s %12s %10s", "", "redirects/s", "p99");
            report(bench, "nginx", baseline);
            report(bench, "Linkshard", measured);
            bench.say(
                    "%-10s %12.2f %10.2f%n",
                    "ratio",
                    Bench.median(measured, Wrk.Result::rate) / Bench.median(baseline, Wrk.Result::rate),
                    Bench.median(measured, Wrk.Result::p99Millis) / Bench.median(baseline, Wrk.Result::p99Millis));

            cores.release(others);
            drain(bench, stack, links, answered);
        }
    }

    private static void drain(Bench bench, TestStack stack, Map<String, String> links, long answered) throws Exception {
        // The node's own count includes the answers that were on their way when wrk stopped, and the HEAD requests.
        long served = (long) Metrics.of(stack.redirect()).value("link_redirects_total", "outcome", "redirected")
                - links.size();
        bench.say("Storing the clicks");
        stack.start();
        long began = System.nanoTime();
        Clicks.awaitConsumed(stack);
        double seconds = Bench.secondsSince(began);
        long stored = Links.storedClicks(stack.api(), links.keySet());
        bench.say("Clicks served: %,d (wrk read %,d of the answers before it stopped)", served, answered);
        bench.say("Clicks stored: %,d, in %.0f s (%,.0f/s)", stored, seconds, stored / seconds);
        assertThat(stored).as("clicks stored").isEqualTo(served).isGreaterThanOrEqualTo(answered);
    }

    /** wrk sees only the status, so each destination is checked once here. HEAD makes no click. */
    private static void checkAnswers(String url, Map<String, String> links) throws Exception {
        Http visitor = new Http(url);
        List<String> locations = Links.inParallel(
                links.keySet(), code -> visitor.head("/" + code).expect(302).location());
        assertThat(locations.equals(List.copyOf(links.values())))
                .as("%s gives the right destinations", url)
                .isTrue();
    }

    private static Wrk.Result redirects(Wrk wrk, String url, int seconds) {
        Wrk.Result result = wrk.run(url, seconds);
        assertThat(result.refused() + result.failed())
                .as("requests that got no redirect from %s", url)
                .isZero();
        return result;
    }

    private static void report(Bench bench, String name, List<Wrk.Result> runs) {
        bench.say(
                "%-10s %,12.0f %7.2f ms",
                name, Bench.median(runs, Wrk.Result::rate), Bench.median(runs, Wrk.Result::p99Millis));
    }
}
