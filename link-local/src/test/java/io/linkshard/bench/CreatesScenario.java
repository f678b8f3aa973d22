package io.linkshard.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.system.TestStack;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Durable creates through the API, singly from 32 clients and in batches of 1,000 from 4, against as many clients that commit
 * the same rows over plain JDBC in the same lots. Nothing is pinned: all share the machine with MySQL.
 */
final class CreatesScenario implements Scenario {
    private static final int ROUNDS = 3;
    private static final int CLIENTS = 32;
    private static final int BATCH = 1_000;
    private static final int BATCH_CLIENTS = 4;
    private static final String SCRIPT = """
            local run, count = "", 0
            function init(args)
              run = args[1]
              wrk.headers["X-Api-Key"] = key
              wrk.headers["Content-Type"] = "application/json"
            end
            function request()
              local links = {}
              for i = 1, size do
                count = count + 1
                links[i] = '{"url":"https://example.com/offers/' .. run .. '-' .. count .. '?utm_source=sms&utm_campaign=spring"}'
              end
              if size == 1 then return wrk.format("POST", "/api/v1/links", nil, links[1]) end
              return wrk.format("POST", "/api/v1/batch", nil, '{"links":[' .. table.concat(links, ",") .. ']}')
            end
            """;

    private record Round(double plain, Wrk.Result singles, double plainBatched, double batched) {}

    private int runs;

    @Override
    public void run(Bench bench) throws Exception {
        int seconds = bench.parameter("seconds", 8);
        int warmUp = bench.parameter("warm-up", 120);
        boolean groupCommit = bench.parameter("no-group-commit", 0) == 0;
        try (TestStack stack = bench.plan()
                .redirectNodes(0)
                .set("LINK_GROUP_COMMIT", String.valueOf(groupCommit))
                .start()) {
            ScriptedLoad singles = load(stack, 1, CLIENTS);
            ScriptedLoad batches = load(stack, BATCH, BATCH_CLIENTS);
            String model =
                    stack.api().shorten("https://example.com/offers/10-10000?utm_source=sms&utm_campaign=spring");
            PlainJdbc.Step plain = PlainJdbc.creating(stack.sql(), model, 1);
            PlainJdbc.Step plainBatch = PlainJdbc.creating(stack.sql(), model, BATCH);

            bench.say("Warming up");
            ScriptedLoad.warmUp(stack.create(), warmUp, () -> {
                create(stack, singles, 1, 5);
                create(stack, batches, BATCH, 1);
            });
            PlainJdbc.rate(stack.sql(), CLIENTS, seconds, plain);

            PlainJdbc.rate(stack.sql(), BATCH_CLIENTS, seconds, plainBatch);
            List<Round> rounds = new ArrayList<>();
            while (rounds.size() < ROUNDS) {
                Round round = new Round(
                        PlainJdbc.rate(stack.sql(), CLIENTS, seconds, plain),
                        create(stack, singles, 1, seconds),
                        PlainJdbc.rate(stack.sql(), BATCH_CLIENTS, seconds, plainBatch) * BATCH,
                        create(stack, batches, BATCH, seconds).rate() * BATCH);
                rounds.add(round);
                bench.say(
                        "Round %d: plain JDBC %,.0f/s, single %,.0f/s, batch %,.0f/s",
                        rounds.size(), round.plain(), round.singles().rate(), round.batched());
            }

            double baseline = Bench.median(rounds, Round::plain);
            double single = Bench.median(rounds, round -> round.singles().rate());
            double batched = Bench.median(rounds, Round::batched);
            bench.say("%n%-10s %10s %6s %10s", "", "links/s", "ratio", "p99");
            bench.say("%-10s %,10.0f", "plain JDBC", baseline);
            bench.say(
                    "%-10s %,10.0f %6.2f %7.0f ms",
                    "single",
                    single,
                    single / baseline,
                    Bench.median(rounds, round -> round.singles().p99Millis()));
            double plainBatched = Bench.median(rounds, Round::plainBatched);
            bench.say("%-10s %,10.0f", "JDBC batch", plainBatched);
            bench.say("%-10s %,10.0f %6.2f", "batch", batched, batched / plainBatched);
        }
    }

    private static ScriptedLoad load(TestStack stack, int size, int clients) throws IOException {
        String given = "local key, size = \"" + stack.adminKey() + "\", " + size + "\n";
        return new ScriptedLoad(stack.directory().root(), given + SCRIPT, clients);
    }

    /** Ends when the requests that wrk left behind have ended too, having checked that each answer stood for new links. */
    private Wrk.Result create(TestStack stack, ScriptedLoad load, int size, int seconds) {
        long before = stored(stack);
        Wrk.Result result = load.run(stack.create().url(), seconds, Integer.toString(++runs));
        AtomicLong last = new AtomicLong(-1);
        long after = await().pollInterval(Duration.ofSeconds(1))
                .atMost(Duration.ofMinutes(1))
                .until(() -> stored(stack), count -> last.getAndSet(count) == count);
        assertThat(after - before).as("links stored").isGreaterThanOrEqualTo(result.requests() * size);
        return result;
    }

    private static long stored(TestStack stack) {
        return stack.sql().number("SELECT SUM(head) FROM shard_counter");
    }
}
