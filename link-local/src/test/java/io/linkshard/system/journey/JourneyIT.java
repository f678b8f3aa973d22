package io.linkshard.system.journey;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.common.code.Shards;
import io.linkshard.common.code.ShortCode;
import io.linkshard.system.Http;
import io.linkshard.system.Metrics;
import io.linkshard.system.Response;
import io.linkshard.system.TestStack;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import tools.jackson.databind.JsonNode;

/** Shorten, redirect and count. The stack is private for its base URL and for the Redis that it flushes. */
class JourneyIT {
    private static TestStack stack;
    private static Http api;

    @BeforeAll
    static void start() {
        stack = TestStack.plan("journey")
                .ownRedis()
                .set("LINK_BASE_URL", "http://localhost:8080")
                .start();
        api = stack.api();
    }

    @AfterAll
    static void stop() {
        stack.close();
    }

    @Test
    void aShortenedUrlRedirectsAndItsClicksAreCounted() {
        String shortUrl = api.postForm("/create", Map.of("url", "https://example.com/journey?a=1&b=2"))
                .expect(201)
                .text()
                .strip();
        assertThat(shortUrl).matches("http://localhost:8080/[0-9A-Za-z]{6}");
        String code = shortUrl.substring(shortUrl.lastIndexOf('/') + 1);

        Instant before = Instant.now().minusMillis(1);
        stack.visitor().head("/" + code).expect(302);
        for (int i = 0; i < 3; i++) {
            assertThat(stack.visitor().get("/" + code).expect(302).location())
                    .isEqualTo("https://example.com/journey?a=1&b=2");
        }

        await().atMost(Duration.ofSeconds(60))
                .until(() -> api.link(code).path("clicks").asLong() == 3);
        assertThat(Instant.parse(api.link(code).path("lastClickAt").asString())).isBetween(before, Instant.now());
    }

    @TestFactory
    Stream<DynamicTest> destinations() {
        JsonNode cases = Http.JSON.readTree(JourneyIT.class.getResourceAsStream("/cases/destinations.json"));
        return cases.valueStream()
                .map(row -> DynamicTest.dynamicTest(row.path("why").asString(), () -> {
                    Response answer = api.post(
                            "/api/v1/links", Map.of("url", row.path("url").asString()));
                    if (row.has("status")) {
                        answer.expect(row.path("status").asInt());
                        assertThat(answer.header("Content-Type")).startsWith("application/problem+json");
                        assertThat(answer.json().at("/errors/0/field").asString())
                                .isEqualTo("url");
                    } else {
                        String code = answer.expect(201).json().path("code").asString();
                        assertThat(stack.visitor().get("/" + code).expect(302).location())
                                .isEqualTo(row.path("location").asString());
                    }
                }));
    }

    @Test
    void aHundredCreatesOfOneUrlGiveOneLink() {
        List<Response> answers = atOnce(100, i -> Map.of("url", "https://example.com/one"));

        assertThat(statuses(answers)).isEqualTo(Map.of(201, 1L, 200, 99L));
        assertThat(codes(answers)).hasSize(1);
    }

    @Test
    void aHundredCreatesOfOneCustomCodeGiveOneWinner() {
        List<Response> answers = atOnce(100, i -> Map.of("url", "https://example.com/rival/" + i % 2, "code", "prize"));

        assertThat(statuses(answers)).isEqualTo(Map.of(201, 1L, 409, 99L));
        Response winner = answers.stream()
                .filter(answer -> answer.status() == 201)
                .findAny()
                .orElseThrow();
        assertThat(stack.visitor().get("/prize").location())
                .isEqualTo(winner.json().path("url").asString());
    }

    @Test
    void parallelCreatesOfDifferentUrlsAllSucceedAndSpreadOverTheTables() {
        int count = 63 * 30;
        List<Response> answers =
                atOnce(count, i -> Map.of("url", "https://example.com/spread/" + i, "title", "spread"));

        assertThat(statuses(answers)).isEqualTo(Map.of(201, (long) count));
        assertThat(codes(answers)).hasSize(count);
        for (int shard = 0; shard < Shards.COUNT; shard++) {
            List<Map<String, Object>> rows = stack.sql()
                    .rows("SELECT CONVERT(code USING utf8mb4) AS code FROM link_" + shard + " WHERE title = 'spread'");
            // 30 are expected; chance alone leaves this range less than once in ten million runs.
            assertThat(rows).hasSizeBetween(3, 70);
            assertThat(rows.stream().map(row -> new ShortCode((String) row.get("code")).shard()))
                    .containsOnly(shard);
        }
    }

    /** Each round points the link elsewhere, so the next create of the URL meets a different link on every code so far. */
    @Test
    void clashesGiveDistinctWorkingLinks() {
        double clashesBefore = Metrics.of(stack.create()).value("link_code_clashes_total");
        Map<String, String> expected = new HashMap<>();
        for (int round = 0; round < 12; round++) {
            String code = api.shorten("https://example.com/clash");
            assertThat(stack.visitor().get("/" + code).location()).isEqualTo("https://example.com/clash");
            if (round < 8) {
                assertThat(api.post("/api/v1/links", Map.of("url", "https://example.com/clash"))
                                .expect(200)
                                .json()
                                .path("code")
                                .asString())
                        .isEqualTo(code);
            }
            api.patch("/api/v1/links/" + code, Map.of("url", "https://example.com/moved/" + round))
                    .expect(200);
            expected.put(code, "https://example.com/moved/" + round);
        }

        assertThat(expected).hasSize(12);
        assertThat(Metrics.of(stack.create()).value("link_code_clashes_total") - clashesBefore)
                .isGreaterThanOrEqualTo(2 * 28 + 4 * 8);
        await().untilAsserted(() -> expected.forEach((code, url) ->
                assertThat(stack.visitor().get("/" + code).location()).isEqualTo(url)));
    }

    @Test
    void onlyTheSameOptionsAreReused() {
        String plain = api.shorten("https://example.com/reuse");

        assertThat(List.of(
                        plain,
                        api.shorten("https://example.com/reuse", "title", "Spring"),
                        api.shorten("https://example.com/reuse", "reuse", false),
                        api.shorten("https://example.com/reuse", "reuse", false)))
                .doesNotHaveDuplicates();
        api.delete("/api/v1/links/" + plain).expect(204);
        assertThat(api.shorten("https://example.com/reuse")).isNotEqualTo(plain);
    }

    @Test
    void everyLinkRedirectsAfterRedisIsFlushed() {
        List<Response> links = atOnce(200, i -> Map.of("url", "https://example.com/flushed/" + i));

        stack.redis().flushall();

        for (Response link : links) {
            assertThat(stack.visitor()
                            .get("/" + link.json().path("code").asString())
                            .expect(302)
                            .location())
                    .isEqualTo(link.json().path("url").asString());
        }
        await().atMost(Duration.ofSeconds(60))
                .until(() -> Metrics.of(stack.create()).value("link_filter_trusted_shards") == Shards.COUNT);
    }

    @Test
    void theKeyIsStoredOnlyAsAHash() {
        assertThat(stack.sql().rows("SELECT * FROM api_key").toString())
                .contains("key_hash")
                .doesNotContain(stack.adminKey());
        api.key("not-" + stack.adminKey())
                .post("/api/v1/links", Map.of("url", "https://example.com"))
                .expect(401);
        api.key(null)
                .header("X-Api-Key", stack.adminKey())
                .get("/api/v1/links/none")
                .expect(404);
    }

    private static List<Response> atOnce(int count, IntFunction<Object> body) {
        ExecutorService clients = Executors.newFixedThreadPool(100);
        try {
            return IntStream.range(0, count)
                    .mapToObj(
                            i -> CompletableFuture.supplyAsync(() -> api.post("/api/v1/links", body.apply(i)), clients))
                    .toList()
                    .stream()
                    .map(CompletableFuture::join)
                    .toList();
        } finally {
            clients.shutdownNow();
        }
    }

    private static Map<Integer, Long> statuses(List<Response> answers) {
        return answers.stream().collect(Collectors.groupingBy(Response::status, Collectors.counting()));
    }

    private static Set<String> codes(List<Response> answers) {
        return answers.stream()
                .map(answer -> answer.json().path("code").asString())
                .collect(Collectors.toSet());
    }
}
