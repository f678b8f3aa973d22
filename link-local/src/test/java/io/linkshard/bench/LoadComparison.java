package io.linkshard.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.local.process.ManagedProcess;
import io.linkshard.local.process.Ports;
import io.linkshard.local.service.Service;
import io.linkshard.system.Metrics;
import io.linkshard.system.TestStack;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A redirect node on one core, and two loads that take turns on it. The rest of the stack shares the other core with
 * wrk. Clicks go as far as Kafka; no consumer runs. With {@code release=1}, a node of the last release takes turns too.
 */
final class LoadComparison {
    private static final int ROUNDS = 3;

    private final Bench bench;
    private final int seconds;
    private final int warmUp;
    private final Cores cores = Cores.available();
    private final boolean withRelease;
    private Service released;
    private long answered;

    /** @param refusals whether every answer should be a 404, and not none */
    record Side(String name, ManagedProcess server, Collection<String> codes, boolean refusals) {}

    private record Round(Wrk.Result result, double cpuMicros) {}

    LoadComparison(Bench bench) throws IOException {
        this.bench = bench;
        seconds = bench.parameter("seconds", 4);
        warmUp = bench.parameter("warm-up", 60);
        withRelease = bench.flag("release");
    }

    /** Starts the stack, which the caller closes. */
    void start(TestStack stack) {
        bench.say("Starting the stack");
        stack.create().set("LINK_ROLES", "api,jobs");
        Service consumer = stack.addCreate().set("LINK_ROLES", "analytics");
        stack.redirect().pinTo(cores.server());
        if (withRelease) {
            released = Bench.asReleased(stack.addRedirect());
            released.pinTo(cores.server());
        }
        stack.start();
        ClickWaits.awaitTopic(stack);
        consumer.stop();
    }

    Nginx nginx(TestStack stack, Map<String, String> links) {
        Nginx nginx = stack.add(new Nginx(stack.directory(), links));
        nginx.pinTo(cores.server());
        nginx.start();
        return nginx;
    }

    /** Returns how many of the redirect node's answers wrk read, the warm-up's too. */
    long compare(TestStack stack, Side baseline, Side measured) throws IOException {
        List<ManagedProcess> others =
                List.of(stack.kafkaServer(), stack.mysqlServer(), stack.redisServer(), stack.create());
        cores.keepOffServer(others);
        bench.say("Warming up");
        Set<String> all = new LinkedHashSet<>(measured.codes());
        all.addAll(baseline.codes());
        new Wrk(stack.directory().root(), all, cores.load())
                .warmUp(stack.redirect(), warmUp)
                .forEach(burst -> answered += burst.requests());
        if (withRelease) {
            new Wrk(stack.directory().root(), all, cores.load()).warmUp(released, warmUp);
        }
        List<Round> theirs = new ArrayList<>();
        List<Round> base = new ArrayList<>();
        List<Round> ours = new ArrayList<>();
        for (int round = 0; round < ROUNDS; round++) {
            base.add(run(stack, baseline));
            ours.add(run(stack, measured));
            if (withRelease) {
                theirs.add(run(stack, new Side("The release", released, measured.codes(), measured.refusals())));
            }
        }
        bench.say("%n%-12s %10s %10s %14s", "", "answers/s", "p99", "CPU an answer");
        double[] first = report(baseline.name(), base);
        double[] second = report(measured.name(), ours);
        bench.say(
                "%-12s %10.2f %10.2f %14.2f%n",
                "ratio", second[0] / first[0], second[1] / first[1], second[2] / first[2]);
        if (withRelease) {
            bench.say("Against the release: %.2f%n", second[0] / report("The release", theirs)[0]);
        }
        assertThat(Metrics.of(stack.redirect()).value("link_clicks_dropped_total"))
                .as("clicks dropped")
                .isZero();
        cores.release(others);
        return answered;
    }

    private Round run(TestStack stack, Side side) throws IOException {
        ClickWaits.awaitPublished(stack);
        Wrk wrk = new Wrk(stack.directory().root(), side.codes(), cores.load());
        Duration before = ResourceUsage.cpu(side.server());
        Wrk.Result result =
                wrk.run("http://" + Ports.LOOPBACK + ":" + side.server().port(), seconds);
        if (side.server().equals(stack.redirect())) {
            answered += result.requests();
            bench.say(
                    "%s: %,.0f/s, %,.0f clicks left in the spool",
                    side.name(),
                    result.rate(),
                    Metrics.of(stack.redirect()).value("link_clicks_waiting", "place", "spool"));
        }
        ClickWaits.awaitPublished(stack);
        assertThat(result.failed())
                .as("requests that %s did not answer", side.name())
                .isZero();
        assertThat(result.refused())
                .as("errors from %s", side.name())
                .isEqualTo(side.refusals() ? result.requests() : 0);
        return new Round(
                result,
                (double) ResourceUsage.cpu(side.server()).minus(before).toNanos() / 1e3 / (double) result.requests());
    }

    private double[] report(String name, List<Round> rounds) {
        double[] medians = {
            Bench.median(rounds, round -> round.result().rate()),
            Bench.median(rounds, round -> round.result().p99Millis()),
            Bench.median(rounds, Round::cpuMicros)
        };
        bench.say("%-12s %,10.0f %7.2f ms %11.1f us", name, medians[0], medians[1], medians[2]);
        return medians;
    }
}
