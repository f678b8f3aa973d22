package io.linkshard.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.local.server.ClickHouseServer;
import io.linkshard.system.Http;
import io.linkshard.system.Metrics;
import io.linkshard.system.TestStack;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;

/**
 * Times filtered reports on four weeks of one workspace's clicks in ClickHouse, against the service's own three queries sent
 * straight there. It does so at a tenth of the clicks and at all of them.
 *
 * <p>ClickHouse makes the rows itself, with the values of {@link AnalyticsTraffic}, since counting so many would take hours.
 */
final class ClickHouseReports {
    private static final Duration TIMEOUT = Duration.ofMinutes(30);
    private static final int DAYS = 28;

    private static final String INSERT = """
            INSERT INTO linkshard.clicks (workspace_id, code, quarter, id, version, group_id, tags, kind, visitor, network, country,
              referrer, browser, os, device, language, utm_source, utm_medium, utm_campaign)
            WITH %d + number * 86400000 DIV %d AS time, (part -> cityHash64(number, time, part)) AS pick
            SELECT %d, concat('c', toString(pick(1) %% %d)), time DIV 900000,
              concat(reverse(substring(reinterpretAsFixedString(toUInt64(time)), 1, 6)), 'node-%d', reverse(reinterpretAsFixedString(toUInt32(number)))),
              (time DIV 1000 + 2) * 1000000, 1, ['sms'], 'click', toInt32(bitAnd(pick(2), 0xFFFFFFC0) + bitCount(bitAnd(pick(3), 3))),
              concat('10.', toString(pick(4) %% 256), '.', toString(pick(5) %% 256), '.0'), char(65, 65 + pick(6) %% 40),
              if(pick(7) %% 2 = 0, '', concat('site', toString(pick(8) %% 300), '.example')),
              ['Chrome', 'Safari'][pick(9) %% 2 + 1], ['Android', 'iOS'][pick(9) %% 2 + 1], 'mobile',
              ['en', 'zh', 'de', 'pt', 'hi', 'es'][pick(10) %% 6 + 1], ['sms', 'newsletter', 'poster', 'partner'][pick(11) %% 4 + 1], 'paid', 'spring'
            FROM numbers(%d) ORDER BY 2, 3, 4 SETTINGS min_insert_block_size_rows = 10000000, min_insert_block_size_bytes = 0""";

    private final Bench bench;
    private final int rounds;
    private final Instant start = Instant.now().minus(Duration.ofDays(DAYS)).truncatedTo(ChronoUnit.DAYS);
    private Http api;
    private Http clickHouse;
    private long workspace;

    ClickHouseReports(Bench bench, int rounds) {
        this.bench = bench;
        this.rounds = rounds;
    }

    void run(int clicks, int links) throws Exception {
        try (TestStack stack = bench.plan()
                .redirectNodes(0)
                .set("LINK_CLICKHOUSE_TIMEOUT", "2m")
                .build()) {
            bench.say("Starting the stack");
            ClickHouseServer server = Bench.addClickHouse(stack, stack.create().jvmOptions("-Xmx384m"));
            stack.start();
            api = stack.api().timeout(TIMEOUT);
            clickHouse = new Http(server.url())
                    .header("Authorization", server.authorization())
                    .timeout(TIMEOUT);
            BenchLinks.create(api, 1);
            workspace = stack.sql().number("SELECT workspace_id FROM link_group");
            await().atMost(TIMEOUT).until(() -> Metrics.of(stack.create()).value("link_clickhouse_ready") == 1);

            double small = measure(1, clicks / 10, links);
            query("TRUNCATE TABLE linkshard.clicks");
            double large = measure(2, clicks, links);
            bench.say("Ten times the clicks took %.1f times as long", large / small);
            bench.say(
                    "Bytes a click: %s",
                    query(
                                    "SELECT round(sum(bytes_on_disk) / sum(rows), 1) FROM system.parts WHERE active AND table = 'clicks'")
                            .strip());
        }
    }

    /** Returns the time of the report that matches half of the clicks. */
    private double measure(int seed, int clicks, int links) {
        bench.say("%nStoring %,d clicks on %,d links", clicks, links);
        IntStream.range(0, DAYS)
                .parallel()
                .forEach(day -> query(INSERT.formatted(
                        start.plus(Duration.ofDays(day)).toEpochMilli(),
                        clicks / DAYS,
                        workspace,
                        links,
                        seed,
                        clicks / DAYS)));

        compare("os=iOS&language=de", "os = 'iOS' AND language = 'de'");
        return compare("os=iOS", "os = 'iOS'");
    }

    private double compare(String filter, String condition) {
        String dimensions =
                "country, city, referrer, browser, os, device, language, variant, utm_source, utm_medium, utm_campaign, utm_term, utm_content, trigger";
        String from = " FROM linkshard.clicks FINAL WHERE workspace_id = " + workspace + " AND " + condition;
        LongSupplier report = () -> ReportsScenario.clicks(api, "stats?" + filter);
        LongSupplier plain = () -> {
            query("SELECT kind, reason, bot_network, count()" + from
                    + " AND kind <> 'click' GROUP BY GROUPING SETS ((kind), (kind, reason), (kind, bot_network))");
            query("SELECT uniqCombined64(17)(visitor)" + from + " AND kind = 'click'");
            return query(
                            "SELECT quarter, count() AS clicks, grouping(%1$s, code) AS grouped, domain_id, code, %1$s%2$s AND kind = 'click' GROUP BY GROUPING SETS ((quarter), (domain_id, code), (%3$s)) ORDER BY clicks DESC LIMIT 100 BY grouped, quarter"
                                    .formatted(dimensions, from, dimensions.replace(", ", "), (")))
                    .lines()
                    .filter(row -> !row.startsWith("0\t"))
                    .mapToLong(row -> Long.parseLong(row.split("\t")[1]))
                    .sum();
        };
        Set<Long> answers = new HashSet<>();
        double[] millis = ReportsScenario.millis(rounds, () -> noted(report, answers), () -> noted(plain, answers));
        assertThat(answers).as("clicks with " + filter).hasSize(1);
        bench.say(
                "%s, %,d clicks: report %,.0f ms, straight to ClickHouse %,.0f ms, ratio %.2f",
                filter, answers.iterator().next(), millis[0], millis[1], millis[0] / millis[1]);
        return millis[0];
    }

    private static long noted(LongSupplier work, Set<Long> answers) {
        long answer = work.getAsLong();
        answers.add(answer);
        return answer;
    }

    private String query(String sql) {
        return clickHouse
                .post("/?do_not_merge_across_partitions_select_final=1&async_insert=0", sql)
                .expect(200)
                .text();
    }
}
