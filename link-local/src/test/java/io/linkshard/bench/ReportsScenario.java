package io.linkshard.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.common.Json;
import io.linkshard.common.click.ClickEvent;
import io.linkshard.common.code.Shards;
import io.linkshard.local.service.Service;
import io.linkshard.system.Http;
import io.linkshard.system.TestStack;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/**
 * Times reports on four weeks of one workspace's clicks, in a create service with a heap of 384 MB.
 *
 * <ul>
 *   <li>A filtered report, with all its breakdowns, against one {@code GROUP BY} of the same rows by one column.
 *   <li>One link's filtered report, before and after its workspace gets the other clicks.
 *   <li>With {@code release=1}, an unfiltered report against that of the last release on the same data.
 * </ul>
 *
 * <p>With {@code clickhouse=1} it runs {@link ClickHouseReports} instead.
 */
final class ReportsScenario implements Scenario {
    private static final Duration SPAN = Duration.ofDays(28);
    private static final Duration TIMEOUT = Duration.ofMinutes(30);
    private static final int LINK_CLICKS = 1000;
    private static final List<String> SOURCES = List.of("sms", "newsletter", "poster", "partner");

    private final Instant start = Instant.now().minus(SPAN).truncatedTo(ChronoUnit.DAYS);
    private Bench bench;
    private TestStack stack;
    private AnalyticsTraffic traffic;
    private long workspace;
    private long published;

    @Override
    public void run(Bench bench) throws Exception {
        this.bench = bench;
        int clicks = bench.parameter("clicks", 1_000_000);
        int links = bench.parameter("links", 100_000);
        int rounds = bench.parameter("rounds", 5);
        boolean release = bench.flag("release");
        if (bench.flag("clickhouse")) {
            new ClickHouseReports(bench, rounds).run(clicks, links);
            return;
        }
        try (TestStack started = bench.plan().redirectNodes(0).build()) {
            stack = started;
            bench.say("Starting the stack");
            stack.create().jvmOptions("-Xmx384m");
            stack.start();
            String code = BenchLinks.create(stack.api(), 1).keySet().iterator().next();
            var ids =
                    stack.sql().rows("SELECT id, workspace_id FROM link_group").get(0);
            workspace = (Long) ids.get("workspace_id");
            traffic = new AnalyticsTraffic(workspace, (Long) ids.get("id"));
            await().atMost(TIMEOUT)
                    .until(() -> stack.api().get("/api/v1/stats").json().hasNonNull("countedUntil"));

            LongSupplier ofLink = () -> clicks(stack.api(), "links/" + code + "/stats?os=iOS");
            store(traffic.clicks(1, LINK_CLICKS, start, SPAN, random -> code));
            double alone = millis(40 * rounds, ofLink)[0];
            bench.say("Storing %,d clicks on %,d links", clicks, links);
            store(traffic.clicks(2, clicks, start, SPAN, random -> "c" + random.nextInt(links)));
            awaitColumnsJob();
            double among = millis(40 * rounds, ofLink)[0];
            bench.say(
                    "One link's filtered report: %.1f ms alone, %.1f ms among the others, ratio %.2f",
                    alone, among, among / alone);

            try (Connection connection = stack.sql().connect()) {
                compare(rounds, connection, "os=iOS&language=de", "os = 'iOS' AND language = 'de'");
                compare(rounds, connection, "utmSource=poster", "utm_source = 'poster'");
                compare(rounds, connection, "os=iOS", "os = 'iOS'");
                compare(rounds, connection, "country.not=AD", "country <> 'AD'");
            }
            compareUnfiltered(rounds, release);
            bench.say(
                    "Bytes a click: %d in the click log, %d in the sums. Create service resident %,d MB",
                    ResourceUsage.tableBytes(stack.sql(), "click_[0-9]+") / published,
                    ResourceUsage.tableBytes(stack.sql(), "click_tally_[0-9]+|click_rollup") / published,
                    ResourceUsage.residentMegabytes(stack.create()));
        }
    }

    private void compare(int rounds, Connection connection, String filter, String condition) {
        String groupBy = Shards.all().stream()
                .map(shard -> "SELECT country, COUNT(*) AS clicks FROM click_" + shard
                        + " FORCE INDEX (PRIMARY) WHERE workspace_id = " + workspace + " AND kind = 'click' AND "
                        + condition + " GROUP BY country")
                .collect(Collectors.joining(" UNION ALL "));
        LongSupplier report = () -> clicks(stack.api(), "stats?" + filter);
        LongSupplier plain = () -> sum(connection, groupBy);
        long matching = plain.getAsLong();
        assertThat(report.getAsLong()).as("clicks with " + filter).isEqualTo(matching);
        double[] millis = millis(rounds, report, plain);
        bench.say(
                "%s, %,d clicks: report %,.0f ms, GROUP BY %,.0f ms, ratio %.2f",
                filter, matching, millis[0], millis[1], millis[0] / millis[1]);
    }

    private void compareUnfiltered(int rounds, boolean withRelease) {
        LongSupplier today = () -> clicks(stack.api(), "stats");
        if (!withRelease) {
            bench.say("Unfiltered: %.1f ms. Add release=1 to compare it.", millis(10 * rounds, today)[0]);
            return;
        }
        Service release =
                Bench.asReleased(stack.addCreate()).set("LINK_ROLES", "api").jvmOptions("-Xmx384m");
        release.start();
        Http api = new Http(release.url()).key(stack.adminKey());
        assertThat(clicks(api, "stats")).as("the release's clicks").isEqualTo(published);
        double[] millis = millis(10 * rounds, today, () -> clicks(api, "stats"));
        bench.say("Unfiltered: %.1f ms, the release %.1f ms, ratio %.2f", millis[0], millis[1], millis[0] / millis[1]);
    }

    /** Each click has three UTM values, as one from a campaign would. */
    private void store(Stream<ClickEvent> clicks) {
        AnalyticsTraffic.publish(stack, clicks.map(click -> {
            ObjectNode event = Json.MAPPER.valueToTree(click);
            String source = SOURCES.get((int) (published++ % SOURCES.size()));
            event.set("utm", Json.MAPPER.valueToTree(Map.of("source", source, "medium", "paid", "campaign", "spring")));
            return Json.MAPPER.treeToValue(event, ClickEvent.class);
        }));
        await().atMost(TIMEOUT).until(() -> stack.sql().number("SELECT SUM(clicks) FROM click_usage") >= published);
    }

    /** Until every table that is large enough has its index by workspace. */
    private void awaitColumnsJob() {
        stack.api().post("/api/v1/admin/jobs/click-columns/run", null).expect(202);
        for (int shard : Shards.all()) {
            await().atMost(TIMEOUT)
                    .pollDelay(Duration.ZERO)
                    .until(() -> stack.sql().number("SELECT COUNT(*) FROM click_" + shard) <= 1000
                            || !stack.sql()
                                    .rows("SHOW INDEX FROM click_" + shard + " WHERE Key_name = 'by_workspace'")
                                    .isEmpty());
        }
    }

    /** The median time of each, taken in turns after half as many rounds of warm-up. */
    static double[] millis(int rounds, LongSupplier... works) {
        List<double[]> runs = Stream.generate(() -> Stream.of(works)
                        .mapToDouble(work -> {
                            long began = System.nanoTime();
                            assertThat(work.getAsLong()).isPositive();
                            return 1000 * Bench.secondsSince(began);
                        })
                        .toArray())
                .limit(rounds + rounds / 2)
                .toList();
        double[] medians = new double[works.length];
        Arrays.setAll(medians, i -> Bench.median(runs.subList(rounds / 2, runs.size()), run -> run[i]));
        return medians;
    }

    static long clicks(Http api, String route) {
        return api.get("/api/v1/" + route).expect(200).json().path("clicks").asLong();
    }

    private static long sum(Connection connection, String select) {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(select)) {
            long sum = 0;
            while (rows.next()) {
                sum += rows.getLong("clicks");
            }
            return sum;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
