package io.linkshard.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.common.code.Shards;
import io.linkshard.local.SingleMachineTuning;
import io.linkshard.system.Http;
import io.linkshard.system.TestStack;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/**
 * The questions of a campaign, first in a workspace that has nothing else and then behind many newer links. One client
 * asks, and MySQL has the memory that {@code bin/run} gives it. Every tenth link has clicks.
 */
final class CampaignScenario implements Scenario {
    private static final int ROUNDS = 5;
    private static final String TAG = "spring";
    private static final List<String> SOURCES = List.of("mail", "sms", "poster");

    private record Operation(String name, int calls, Runnable once) {}

    private final Random random = new Random(1);
    private TestStack stack;
    private int links;

    @Override
    public void run(Bench bench) throws Exception {
        links = bench.parameter("links", 100_000);
        int workspace = bench.parameter("workspace", 2_000_000);
        try (TestStack started = bench.plan().redirectNodes(0).build()) {
            stack = started;
            SingleMachineTuning.fit(stack.mysqlServer());
            stack.start();
            String model =
                    stack.api().shorten("https://example.com/other", "tags", List.of("other"), "externalId", "other");
            makeCampaign();
            Map<String, Double> alone = measure();

            bench.say("Growing to %,d links", workspace);
            BulkLinkLoader ballast = new BulkLinkLoader(stack.sql(), model);
            // Ballast is dated this much before its model, and here it must be newer than the campaign.
            stack.sql()
                    .update("UPDATE model SET created_at = ?", System.currentTimeMillis() + BulkLinkLoader.AGE_MILLIS);
            ballast.add(workspace - links, 0);
            bench.say("Indexed as after an upgrade, at %,.0f links/s", workspace / backfillSeconds());
            Map<String, Double> behind = measure();

            bench.say("%n%-24s %,12d %,12d %6s", "links in the workspace", links, workspace, "ratio");
            alone.forEach((name, small) -> bench.say(
                    "%-24s %9.1f ms %9.1f ms %6.2f", name, small, behind.get(name), behind.get(name) / small));
        }
    }

    private void makeCampaign() {
        for (int from = 0; from < links; from += 1_000) {
            var batch = IntStream.range(from, Math.min(links, from + 1_000))
                    .mapToObj(i -> Map.of("url", url(i), "externalId", "crm-" + i, "tags", List.of(TAG)))
                    .toList();
            stack.api().post("/api/v1/batch", Map.of("links", batch)).expect(200);
        }
        for (int shard : Shards.all()) {
            stack.sql()
                    .update("INSERT INTO link_count_" + shard
                            + " (domain_id, code, workspace_id, clicks, bot_clicks, late_visits, first_click_at, last_click_at)"
                            + " SELECT domain_id, code, workspace_id, 1 + CRC32(code) % 3, 0, 0, created_at, created_at FROM link_"
                            + shard + " WHERE external_id LIKE 'crm-%0'");
        }
    }

    private static String url(int recipient) {
        return "https://example.com/offers/" + recipient + "?utm_source=" + SOURCES.get(recipient % SOURCES.size())
                + "&utm_campaign=spring";
    }

    /** The ballast is in no change log, so the job has to walk the tables, as it does for a release's links. */
    private double backfillSeconds() {
        long began = System.nanoTime();
        stack.sql()
                .update(
                        "UPDATE shard_counter JOIN link_index_progress USING (shard) SET indexed = indexed - 1, checked = -5");
        await().atMost(Duration.ofHours(1)).pollInterval(Duration.ofSeconds(1)).until(() -> {
            stack.api().post("/api/v1/admin/jobs/link-index/run", null);
            return stack.sql().number("SELECT SUM(head - indexed) FROM shard_counter") == 0;
        });
        return Bench.secondsSince(began);
    }

    /** Each operation's median in milliseconds, after a restart, so that neither size runs on code that the other warmed. */
    private Map<String, Double> measure() {
        stack.create().stop();
        stack.create().start();
        Map<String, Double> figures = new LinkedHashMap<>();
        for (Operation operation : operations()) {
            List<Double> rounds = new ArrayList<>();
            for (int round = -1; round < ROUNDS; round++) {
                long began = System.nanoTime();
                IntStream.range(0, operation.calls())
                        .forEach(call -> operation.once().run());
                rounds.add(1000 * Bench.secondsSince(began) / operation.calls());
            }
            figures.put(operation.name(), Bench.median(rounds.subList(1, rounds.size()), millis -> millis));
        }
        return figures;
    }

    private List<Operation> operations() {
        String count = Shards.all().stream()
                .map(shard -> "(SELECT COUNT(*) FROM link_index_" + shard
                        + " WHERE workspace_id = 1 AND kind = 3 AND term = '" + TAG + "')")
                .collect(Collectors.joining(" + ", "SELECT ", ""));
        return List.of(
                new Operation(
                        "first page",
                        30,
                        () -> assertThat(get("/links?limit=50&tag=" + TAG).path("items"))
                                .hasSize(50)),
                new Operation(
                        "look-up by URL",
                        50,
                        () -> assertThat(get("/links?url=" + Http.encode(url(random.nextInt(links))))
                                        .path("items"))
                                .hasSize(1)),
                new Operation(
                        "look-up by externalId",
                        50,
                        () -> assertThat(get("/links?externalId=crm-" + random.nextInt(links))
                                        .path("items"))
                                .hasSize(1)),
                new Operation(
                        "most clicked",
                        3,
                        () -> assertThat(get("/links?limit=50&sort=clicks&tag=" + TAG)
                                        .at("/items/0/clicks")
                                        .asInt())
                                .isEqualTo(3)),
                new Operation(
                        "total",
                        2,
                        () -> assertThat(get("/links?limit=1&total=true&tag=" + TAG)
                                        .path("total")
                                        .asInt())
                                .isEqualTo(links)),
                new Operation(
                        "report by utmSource",
                        2,
                        () -> assertThat(get("/stats/campaign?by=utmSource&tag=" + TAG)
                                        .path("clickedLinks")
                                        .asInt())
                                .isEqualTo(links / 10)),
                new Operation(
                        "plain indexed COUNT",
                        2,
                        () -> assertThat(stack.sql().number(count)).isEqualTo(links)),
                new Operation(
                        "export",
                        1,
                        () -> assertThat(stack.api()
                                        .get("/api/v1/exports/links?tag=" + TAG)
                                        .expect(200)
                                        .text()
                                        .lines())
                                .hasSize(links + 1)));
    }

    private JsonNode get(String path) {
        return stack.api().get("/api/v1" + path).expect(200).json();
    }
}
