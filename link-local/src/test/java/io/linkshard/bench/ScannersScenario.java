package io.linkshard.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.common.Json;
import io.linkshard.common.click.ClickEvent;
import io.linkshard.system.TestStack;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import tools.jackson.databind.node.ObjectNode;

/**
 * What the scanner check adds to the processor time of counting, in the consumer, the jobs and MySQL together.
 *
 * <p>Clicks from private addresses are never checked, and are the baseline. The same clicks from public addresses are.
 * Half of those come from ten carriers' networks, busy enough that the rules have to look at every click. The last round
 * is all scanners, and shows what it costs to count a click and then move it.
 */
final class ScannersScenario implements Scenario {
    private static final int ROUNDS = 3;
    private static final int CLICKS_PER_SECOND = 5000;
    private static final Duration TIMEOUT = Duration.ofMinutes(10);

    private record Round(double unchecked, double checked) {}

    private final Random random = new Random(1);
    private TestStack stack;
    private AnalyticsTraffic traffic;
    private int batches;
    private long clicks;
    private long bots;

    @Override
    public void run(Bench bench) throws Exception {
        int count = bench.parameter("clicks", 100_000);
        int scanned = bench.parameter("scanned", 20_000);
        try (TestStack started = bench.plan().redirectNodes(0).build()) {
            stack = started;
            bench.say("Starting the stack");
            stack.start();
            BenchLinks.create(stack.api(), 1);
            var ids =
                    stack.sql().rows("SELECT id, workspace_id FROM link_group").get(0);
            traffic = new AnalyticsTraffic((Long) ids.get("workspace_id"), (Long) ids.get("id"));
            await().atMost(TIMEOUT)
                    .until(() -> stack.api().get("/api/v1/stats").json().hasNonNull("countedUntil"));

            List<Round> rounds = new ArrayList<>();
            for (int number = 0; number <= ROUNDS; number++) {
                // Tables grow and the compiler warms up, so the two take turns to go first.
                double first = microsPerClick(count, false, people(number % 2 == 0 ? 10 : 11));
                double second = microsPerClick(count, false, people(number % 2 == 0 ? 11 : 10));
                Round round = number % 2 == 0 ? new Round(first, second) : new Round(second, first);
                bench.say(
                        "%s: CPU a click %.1f us unchecked, %.1f us checked",
                        number == 0 ? "Warm-up" : "Round " + number, round.unchecked(), round.checked());
                if (number > 0) {
                    rounds.add(round);
                }
            }
            bench.say(
                    "%nChecked against unchecked: %.2f",
                    Bench.median(rounds, round -> round.checked() / round.unchecked()));
            bench.say(
                    "Counting and moving a scanner's click: %.1f us", microsPerClick(scanned, true, this::fromScanner));
        }
    }

    /** From addresses that begin with this number, of which 10 is private. They are only written in events. */
    private Consumer<ObjectNode> people(int first) {
        return event -> event.put(
                "address",
                first + "."
                        + (random.nextBoolean()
                                ? "0." + random.nextInt(10)
                                : random.nextInt(256) + "." + random.nextInt(256))
                        + ".0");
    }

    private void fromScanner(ObjectNode event) {
        event.put("address", "203.0.113.0")
                .put("userAgent", AnalyticsTraffic.AGENTS.get(0))
                .put("language", "en-us")
                .put("visitor", HexFormat.of().toHexDigits((long) random.nextInt(4)));
    }

    /** Until the clicks are counted and checked, and exactly the scanners' have been moved. */
    private double microsPerClick(int count, boolean scanners, Consumer<ObjectNode> source) {
        int seed = ++batches;
        Duration span = Duration.ofSeconds(count).dividedBy(CLICKS_PER_SECOND);
        List<ClickEvent> events = traffic.clicks(
                        seed,
                        count,
                        Instant.now().minus(span),
                        span,
                        codes -> "c" + seed + "x" + codes.nextInt(10 * count))
                .map(click -> {
                    ObjectNode event = Json.MAPPER.valueToTree(click);
                    source.accept(event);
                    return Json.MAPPER.treeToValue(event, ClickEvent.class);
                })
                .toList();
        clicks += scanners ? 0 : count;
        bots += scanners ? count : 0;
        long before = cpuNanos();
        AnalyticsTraffic.publish(stack, events.stream());
        await().atMost(TIMEOUT)
                .until(() -> stack.sql().number("SELECT SUM(clicks) FROM click_usage") == clicks
                        && stack.sql().number("SELECT SUM(bot_clicks) FROM click_usage") == bots);
        // The same time for every batch, in which the check runs at least once, so that idle work weighs the same.
        await().pollDelay(Duration.ofSeconds(7))
                .atMost(TIMEOUT)
                .until(() -> stack.sql().number("SELECT COUNT(*) FROM click_recent WHERE checked_at IS NULL") == 0);
        assertThat(stack.sql().number("SELECT SUM(bot_clicks) FROM click_usage"))
                .as("clicks set apart")
                .isEqualTo(bots);
        return (cpuNanos() - before) / 1e3 / count;
    }

    private long cpuNanos() {
        return ResourceUsage.cpu(stack.create())
                .plus(ResourceUsage.cpu(stack.mysqlServer()))
                .toNanos();
    }
}
