package io.linkshard.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.system.Metrics;
import io.linkshard.system.TestStack;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Redirects of links that are in neither cache, against plain JDBC reading the same rows by their keys, each with 64
 * clients. Redis is flushed before each round, and no link is visited twice. Nothing is pinned, and the consumer is off.
 */
final class ColdLinksScenario implements Scenario {
    private static final int ROUNDS = 3;
    private static final int CLIENTS = 64;
    private static final String SCRIPT = """
            local codes, count = {}, 0
            function init(args)
              wrk.headers["User-Agent"] = "curl/8.5.0"
              for code in io.lines(args[1]) do codes[#codes + 1] = code end
            end
            function request()
              count = count % #codes + 1
              return wrk.format("GET", "/" .. codes[count])
            end
            """;

    private record Round(double plain, Wrk.Result cold) {}

    @Override
    public void run(Bench bench) throws Exception {
        int linksARound = bench.parameter("links", 60_000);
        int seconds = bench.parameter("seconds", 4);
        int warmUp = bench.parameter("warm-up", 120);
        try (TestStack stack = bench.plan().build()) {
            // Small, so that the links of the warm-up are cold each time round.
            stack.redirect().set("LINK_NODE_CACHE_SIZE", "1MB");
            stack.start();
            ClickWaits.awaitTopic(stack);
            stack.create().set("LINK_ROLES", "api").restart();
            bench.say("Creating %,d links", (ROUNDS + 1) * linksARound);
            List<String> all = List.copyOf(
                    BenchLinks.create(stack.api(), (ROUNDS + 1) * linksARound).keySet());
            List<List<String>> slices = IntStream.rangeClosed(0, ROUNDS)
                    .mapToObj(slice -> all.subList(slice * linksARound, (slice + 1) * linksARound))
                    .toList();
            ScriptedLoad load = new ScriptedLoad(stack.directory().root(), SCRIPT, CLIENTS);

            bench.say("Warming up");
            String spare = file(stack, slices.get(ROUNDS));
            ScriptedLoad.warmUp(stack.redirect(), warmUp, () -> visitCold(stack, load, spare, seconds));
            PlainJdbc.rate(stack.sql(), CLIENTS, seconds, PlainJdbc.selecting(slices.get(ROUNDS)));

            List<Round> rounds = new ArrayList<>();
            for (List<String> codes : slices.subList(0, ROUNDS)) {
                double plain = PlainJdbc.rate(stack.sql(), CLIENTS, seconds, PlainJdbc.selecting(codes));
                double before = lookups(stack);
                Wrk.Result cold = visitCold(stack, load, file(stack, codes), seconds);
                assertThat(lookups(stack) - before)
                        .as("look-ups in MySQL; if too few, raise links=")
                        .isGreaterThanOrEqualTo((double) cold.requests());
                rounds.add(new Round(plain, cold));
                bench.say("Round %d: plain JDBC %,.0f/s, Linkshard %,.0f/s", rounds.size(), plain, cold.rate());
            }

            double baseline = Bench.median(rounds, Round::plain);
            double cold = Bench.median(rounds, round -> round.cold().rate());
            bench.say("%n%-10s %10s %6s %10s", "", "links/s", "ratio", "p99");
            bench.say("%-10s %,10.0f", "plain JDBC", baseline);
            bench.say(
                    "%-10s %,10.0f %6.2f %7.0f ms",
                    "Linkshard",
                    cold,
                    cold / baseline,
                    Bench.median(rounds, round -> round.cold().p99Millis()));
        }
    }

    private static Wrk.Result visitCold(TestStack stack, ScriptedLoad load, String codes, int seconds) {
        stack.redis().flushall();
        return load.run(stack.redirect().url(), seconds, codes);
    }

    private static String file(TestStack stack, List<String> codes) throws IOException {
        return Files.write(Files.createTempFile(stack.directory().root(), "codes-", ".txt"), codes)
                .toString();
    }

    private static double lookups(TestStack stack) {
        return Metrics.of(stack.create()).value("link_resolve_lookups_total");
    }
}
