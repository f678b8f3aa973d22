package io.linkshard.bench;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.common.click.ClickEvent;
import io.linkshard.local.process.ManagedProcess;
import io.linkshard.local.service.Service;
import io.linkshard.system.TestStack;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Drains a backlog of clicks against {@link AnalyticsBaseline plain inserts} of the same clicks, and then times the
 * report of a busy link against that of one with a hundredth of its clicks.
 *
 * <p>A fifth of the backlog falls on five hot links, and the rest evenly on all. Only the hot links are created, since
 * counting never reads a link's row. The consumer is frozen while the backlog is published, so its time includes joining
 * its group again, and ends when the workspace's report shows every click and no link's tallies trail. With {@code release=1} the last release
 * then drains the same clicks, and with {@code clickhouse=1} today's code does with ClickHouse on.
 */
final class AnalyticsScenario implements Scenario {

    private static final int DAYS = 30;
    private static final Duration TIMEOUT = Duration.ofMinutes(30);

    private enum Subject {
        TODAY,
        RELEASE,
        CLICKHOUSE
    }

    /** @param cpuMicros of one click, in the consumer and its servers */
    private record Round(double plain, double drained, double cpuMicros) {}

    private Bench bench;
    private TestStack stack;
    private Service consumer;
    private List<ManagedProcess> counting;
    private Subject subject;
    private AnalyticsTraffic traffic;
    private long published;
    private int roundCount;
    private int warmUpClicks;

    @Override
    public void run(Bench bench) throws Exception {
        this.bench = bench;
        int links = bench.parameter("links", 100_000);
        int clicks = bench.parameter("clicks", 1_000_000);
        int busy = bench.parameter("busy", 5_000_000);
        roundCount = bench.parameter("rounds", 3);
        warmUpClicks = bench.parameter("warm-up", clicks);
        boolean release = bench.flag("release");
        boolean clickHouse = bench.flag("clickhouse");
        double today = measure(Subject.TODAY, links, clicks, busy);
        if (release) {
            bench.say("CPU a click against the release's: %.2f", today / measure(Subject.RELEASE, links, clicks, busy));
        }
        if (clickHouse) {
            bench.say(
                    "CPU a click with ClickHouse against that without: %.2f",
                    measure(Subject.CLICKHOUSE, links, clicks, busy) / today);
        }
    }

    /** Returns the processor time of a click. */
    private double measure(Subject chosen, int links, int clicks, int busy) throws Exception {
        try (TestStack started =
                bench.plan(chosen == Subject.RELEASE).redirectNodes(0).build()) {
            stack = started;
            subject = chosen;
            published = 0;
            bench.say("%nStarting the stack: %s", subject.name().toLowerCase(Locale.ROOT));
            stack.create().set("LINK_ROLES", "api");
            consumer = stack.addCreate().set("LINK_ROLES", "analytics,jobs").jvmOptions("-Xmx384m");
            counting = new ArrayList<>(List.of(consumer, stack.mysqlServer()));
            if (subject == Subject.CLICKHOUSE) {
                counting.add(Bench.addClickHouse(stack, stack.create(), consumer));
            }
            stack.start();

            List<String> real = List.copyOf(BenchLinks.create(stack.api(), 7).keySet());
            var ids =
                    stack.sql().rows("SELECT id, workspace_id FROM link_group").get(0);
            traffic = new AnalyticsTraffic((Long) ids.get("workspace_id"), (Long) ids.get("id"));
            await().atMost(TIMEOUT)
                    .until(() -> stack.api().get("/api/v1/stats").json().hasNonNull("countedUntil"));
            double cpuMicros = compareDrains(links, clicks, real.subList(0, 5));
            if (subject == Subject.TODAY) {
                compareReports(busy, real.get(5), real.get(6));
            }
            return cpuMicros;
        }
    }

    private double compareDrains(int links, int perRound, List<String> hot) throws Exception {
        AnalyticsBaseline baseline = new AnalyticsBaseline(stack);
        Function<Random, String> codes =
                random -> random.nextInt(5) == 0 ? AnalyticsTraffic.pick(hot, random) : "c" + random.nextInt(links);
        List<Round> rounds = new ArrayList<>();
        for (int round = 0; round <= roundCount; round++) {
            int count = round == 0 ? warmUpClicks : perRound;
            Instant start = Instant.now().minus(Duration.ofHours(roundCount + 1L - round));
            List<ClickEvent> clicks = traffic.clicks(round, count, start, Duration.ofMinutes(30), codes)
                    .toList();
            consumer.pause();
            double plain = subject == Subject.TODAY ? count / baseline.insert(clicks) : Double.NaN;
            AnalyticsTraffic.publish(stack, clicks.stream());
            published += count;
            List<Duration> before = counting.stream().map(ResourceUsage::cpu).toList();

            long began = System.nanoTime();
            consumer.resume();
            awaitReported();
            if (subject != Subject.RELEASE) {
                foldTail();
            }
            double drained = count / Bench.secondsSince(began);
            double[] micros = IntStream.range(0, counting.size())
                    .mapToDouble(i -> ResourceUsage.cpu(counting.get(i))
                                    .minus(before.get(i))
                                    .toNanos()
                            / 1e3
                            / count)
                    .toArray();
            bench.say(
                    "%s: drained %,.0f/s; CPU a click, in us: %s; consumer resident %,d MB",
                    round == 0 ? "Warm-up" : "Round " + round,
                    drained,
                    IntStream.range(0, micros.length)
                            .mapToObj(i -> counting.get(i).name() + " " + Math.round(micros[i]))
                            .collect(joining(", ")),
                    ResourceUsage.residentMegabytes(consumer));
            if (round > 0) {
                rounds.add(new Round(plain, drained, Arrays.stream(micros).sum()));
            }
        }
        double drained = Bench.median(rounds, Round::drained);
        double cpuMicros = Bench.median(rounds, Round::cpuMicros);
        bench.say("Drained %,.0f/s, at %.1f us a click", drained, cpuMicros);
        if (subject == Subject.TODAY) {
            double plain = Bench.median(rounds, Round::plain);
            bench.say("Plain inserts %,.0f/s, ratio %.2f%n", plain, drained / plain);
        }
        return cpuMicros;
    }

    private void compareReports(int busy, String busyCode, String quietCode) throws IOException {
        int quiet = Math.max(1, busy / 100);
        bench.say("Storing %,d and %,d clicks on two links over %d days", busy, quiet, DAYS);
        LocalDate today = LocalDate.now(ZoneOffset.UTC);
        Instant start = today.minusDays(DAYS).atStartOfDay(ZoneOffset.UTC).toInstant();
        AnalyticsTraffic.publish(stack, traffic.clicks(100, busy, start, Duration.ofDays(DAYS), random -> busyCode));
        AnalyticsTraffic.publish(stack, traffic.clicks(101, quiet, start, Duration.ofDays(DAYS), random -> quietCode));
        published += busy + quiet;
        awaitReported();
        bench.say("Consumer resident %,d MB", ResourceUsage.residentMegabytes(consumer));
        for (String zone : List.of("UTC", "Asia/Kolkata")) {
            // The range starts and ends among the clicks, so that a zone other than UTC cuts two busy days.
            String query = "/stats?tz=" + zone + "&from=" + today.minusDays(DAYS - 1) + "&to=" + today.minusDays(2);
            List<double[]> millis = Stream.generate(
                            () -> new double[] {time(quietCode + query), time(busyCode + query)})
                    .limit(400)
                    .toList()
                    .subList(300, 400);
            double quietMillis = Bench.median(millis, pair -> pair[0]);
            double busyMillis = Bench.median(millis, pair -> pair[1]);
            bench.say(
                    "Report in %s: %.1f ms and %.1f ms, ratio %.2f",
                    zone, busyMillis, quietMillis, busyMillis / quietMillis);
        }
    }

    private double time(String route) {
        long began = System.nanoTime();
        stack.api().get("/api/v1/links/" + route).expect(200);
        return 1000 * Bench.secondsSince(began);
    }

    /** So that no work is left outside the round. */
    private void foldTail() {
        stack.api().post("/api/v1/admin/jobs/click-tail/run", Map.of()).expect(202);
        await().atMost(TIMEOUT).until(() -> stack.sql().number("SELECT COUNT(*) FROM click_tail") == 0);
    }

    /** Polls a cheap sum, so as not to slow the consumer, and then asks for the report. */
    private void awaitReported() {
        await().atMost(TIMEOUT).until(() -> stack.sql().number("SELECT SUM(clicks) FROM click_usage") >= published);
        if (subject == Subject.CLICKHOUSE) {
            await().atMost(TIMEOUT).until(() -> stack.sql().number("SELECT COUNT(*) FROM click_feed") == 0);
        }
        assertThat(stack.api()
                        .get("/api/v1/stats?interval=month")
                        .expect(200)
                        .json()
                        .path("clicks")
                        .asLong())
                .as("clicks in the report")
                .isEqualTo(published);
    }
}
