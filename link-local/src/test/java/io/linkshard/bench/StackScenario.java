package io.linkshard.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.local.SingleMachineTuning;
import io.linkshard.local.process.ManagedProcess;
import io.linkshard.system.Http;
import io.linkshard.system.Metrics;
import io.linkshard.system.TestSql;
import io.linkshard.system.TestStack;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The whole stack and its visitors on one machine, with 100 creates a second throughout: a long run at a fixed rate,
 * then rising rates until a click takes more than 10 seconds to reach the statistics. It ends with the bytes that a link,
 * a click and a cache entry took. With {@code release=1} the last release then does the same.
 */
final class StackScenario implements Scenario {
    private static final int CREATES_A_SECOND = 100;
    private static final int CREATORS = 200;
    private static final double FRESH_SECONDS = 10;

    private record Run(PacedVisitors.Result visits, long failedCreates, double worstLagSeconds) {
        boolean faultless() {
            return visits.failed() == 0 && failedCreates == 0;
        }
    }

    private record Options(int links, int rate, int seconds, int step, int stepSeconds, int warmUp) {}

    private Bench bench;
    private TestStack stack;
    private PacedVisitors visitors;
    private long redirected;
    private volatile long spoolEmptyAt;

    @Override
    public void run(Bench bench) throws Exception {
        this.bench = bench;
        Options options = new Options(
                bench.parameter("links", 1_000_000),
                bench.parameter("rate", 15_000),
                bench.parameter("seconds", 300),
                bench.parameter("step", 2_500),
                bench.parameter("step-seconds", 60),
                bench.parameter("warm-up", 120));
        boolean release = bench.flag("release");
        int today = measure(false, options);
        if (release) {
            bench.say("%nThe release");
            bench.say("Against the release's rate: %.1f", (double) today / measure(true, options));
        }
    }

    /** Returns the highest rate that was kept up with. */
    private int measure(boolean released, Options options) throws Exception {
        int links = options.links();
        int rate = options.rate();
        int step = options.step();
        int warmUp = options.warmUp();
        redirected = 0;
        try (TestStack started = bench.plan(released).build()) {
            stack = started;

            SingleMachineTuning.fit(stack.mysqlServer());
            SingleMachineTuning.fit(stack.create(), stack.redirect());
            stack.start();
            ClickWaits.awaitTopic(stack);
            bench.say("Creating %,d links", links);
            long emptyRedis = ResourceUsage.redisBytes(stack);
            visitors = new PacedVisitors(
                    stack.redirect().port(),
                    List.copyOf(BenchLinks.create(stack.api(), links).keySet()));
            long entryBytes = (ResourceUsage.redisBytes(stack) - emptyRedis) / links;
            long linkBytes = ResourceUsage.tableBytes(stack.sql(), "link_[0-9]+") / links;

            bench.say("Warming up");
            load(rate / 10, Math.max(1, warmUp / 4));
            load(rate / 3, Math.max(1, warmUp * 3 / 4));
            bench.say("The fixed rate");
            Run fixed = load(rate, options.seconds());

            bench.say("Rising rates");
            int kept = keepsUp(fixed) ? rate : 0;
            while (keepsUp(load(kept + step, options.stepSeconds()))) {
                kept += step;
            }
            bench.say("%nHighest rate with every click counted within 10 s: %,d/s", kept);
            sayBytes(linkBytes, entryBytes);
            assertThat(released || fixed.faultless())
                    .as("no error at the fixed rate")
                    .isTrue();
            return kept;
        }
    }

    /** A node that takes the visits later than they were due has not kept the rate. */
    private static boolean keepsUp(Run run) {
        return run.faultless()
                && run.worstLagSeconds() <= FRESH_SECONDS
                && run.visits().p99Millis() < 1000;
    }

    private Run load(int rate, int seconds) throws IOException, InterruptedException, ExecutionException {
        List<ManagedProcess> processes = List.of(
                stack.redirect(), stack.create(), stack.mysqlServer(), stack.kafkaServer(), stack.redisServer());
        List<Duration> cpu = processes.stream().map(ResourceUsage::cpu).toList();
        Duration ownCpu = ResourceUsage.cpu(ProcessHandle.current());
        AtomicLong worstLag = new AtomicLong();
        long began = System.currentTimeMillis();
        ScheduledExecutorService others = Executors.newScheduledThreadPool(CREATORS + 1);
        List<ScheduledFuture<Long>> creates = IntStream.range(0, CREATES_A_SECOND * seconds)
                .mapToLong(i -> 1000L * i / CREATES_A_SECOND)
                .mapToObj(due -> others.schedule(
                        () -> create(stack.api()) ? System.currentTimeMillis() - began - due : -1,
                        due,
                        TimeUnit.MILLISECONDS))
                .toList();
        var watch = others.scheduleAtFixedRate(
                () -> worstLag.accumulateAndGet(lagMillis(began), Math::max), 1, 1, TimeUnit.SECONDS);
        PacedVisitors.Result visits = visitors.run(rate, seconds);
        assertThat(watch.isDone()).as("the watch on the statistics").isFalse();
        others.shutdown();
        long ended = System.nanoTime();
        double ownShare = (double)
                        ResourceUsage.cpu(ProcessHandle.current()).minus(ownCpu).toMillis()
                / (System.currentTimeMillis() - began)
                / Runtime.getRuntime().availableProcessors();
        redirected += visits.redirected();
        await().atMost(Duration.ofMinutes(30))
                .pollInterval(Duration.ofMillis(250))
                .until(() -> stored() >= redirected);
        double drain = Bench.secondsSince(ended);
        assertThat(others.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
        assertThat(stored()).as("clicks in the statistics").isEqualTo(redirected);

        List<Long> millis = new ArrayList<>();
        for (var create : creates) {
            millis.add(create.get());
        }
        millis.removeIf(took -> took < 0);
        millis.sort(null);
        Run run = new Run(visits, creates.size() - millis.size(), Math.max(drain, worstLag.get() / 1e3));
        bench.say(
                "%,7d/s for %d s: p50 %.1f ms, p99 %.1f ms, %,d creates with p99 %,d ms, %,d errors; %,d clicks, all stored;"
                        + " oldest uncounted %.1f s, drained in %.1f s",
                rate,
                seconds,
                visits.p50Millis(),
                visits.p99Millis(),
                millis.size(),
                millis.get(millis.size() * 99 / 100),
                visits.failed() + run.failedCreates(),
                visits.redirected(),
                run.worstLagSeconds(),
                drain);
        bench.say(
                "          CPU a redirect, in us: %s",
                IntStream.range(0, processes.size())
                        .mapToObj(i -> processes.get(i).name() + " "
                                + ResourceUsage.cpu(processes.get(i))
                                                .minus(cpu.get(i))
                                                .toNanos()
                                        / 1000
                                        / visits.redirected())
                        .collect(Collectors.joining(", ")));
        bench.say(
                "          The load generator took %.0f%% of the cores; the node is %d MB resident",
                100 * ownShare, ResourceUsage.residentMegabytes(stack.redirect()));
        return run;
    }

    private static boolean create(Http api) {
        try {
            return api.post("/api/v1/links", Http.fields("url", "https://example.com/new/" + UUID.randomUUID()))
                            .status()
                    == 201;
        } catch (RuntimeException e) {
            return false;
        }
    }

    /** How far the slowest shard's statistics are behind. Clicks in the spool are older than Kafka knows. */
    private long lagMillis(long began) {
        long counted = stack.sql().number("SELECT MIN(counted_until) FROM click_progress");
        long lag = System.currentTimeMillis() - Math.max(began, counted);
        boolean spooling = Metrics.of(stack.redirect()).value("link_clicks_waiting", "place", "spool") > 0;
        if (!spooling) {
            spoolEmptyAt = System.currentTimeMillis();
        }
        return lag + System.currentTimeMillis() - Math.max(began, spoolEmptyAt);
    }

    private long stored() {
        return stack.sql().number("SELECT SUM(clicks) FROM click_usage");
    }

    private void sayBytes(long link, long entry) throws IOException {
        TestSql sql = stack.sql();
        bench.say("Bytes a link: %,d in MySQL, %,d in Redis", link, entry);
        bench.say(
                "Bytes a click: %,d in Kafka, %,d as a single click, %,d in statistics",
                ResourceUsage.topicBytes(stack) / redirected,
                ResourceUsage.tableBytes(sql, "click_[0-9]+") / redirected,
                ResourceUsage.tableBytes(sql, "(click_tally|link_count)_[0-9]+|click_rollup|click_tail") / redirected);
    }
}
