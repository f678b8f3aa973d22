package io.linkshard.system.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.system.Http;
import io.linkshard.system.TestStack;
import io.linkshard.system.UsesShared;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What needs a workspace that nobody else uses. */
@UsesShared
class WorkspaceStatsIT {
    private static final Duration TIMEOUT = Duration.ofSeconds(40);

    private final TestStack stack = TestStack.shared();
    private final Http team = stack.newWorkspace();

    @Test
    void aGroupsExportSaysWhoClicked() {
        Map<String, Integer> visits = Map.of("ann", 1, "bo", 15, "cy", 0);
        visits.forEach((name, count) -> {
            String code =
                    team.shorten("https://example.com/offer", "group", "spring", "externalId", name, "reuse", false);
            stack.visitor().header("User-Agent", "TelegramBot").get("/" + code).expect(302);
            IntStream.range(0, count)
                    .forEach(i -> stack.visitor().get("/" + code).expect(302));
        });
        stack.visitor()
                .get("/" + team.shorten("https://example.com/other", "externalId", "di"))
                .expect(302);
        await().atMost(TIMEOUT).until(() -> total(team, "clicks") == 17 && total(team, "botClicks") == 3);

        assertThat(exported("group=spring")).isEqualTo(Map.of("ann", 1L, "bo", 15L));
        assertThat(exported("group=spring&kind=bot")).isEqualTo(Map.of("ann", 1L, "bo", 1L, "cy", 1L));
        assertThat(exported("")).isEqualTo(Map.of("ann", 1L, "bo", 15L, "di", 1L));
        assertThat(exported("to=2020-01-01")).isEmpty();
        assertThat(team.get("/api/v1/stats?group=default").json().path("clicks").asLong())
                .isEqualTo(1);
    }

    @Test
    void anotherWorkspaceSeesNothing() {
        String code = team.shorten("https://example.com/secret", "group", "ours", "tags", List.of("ours"));
        stack.visitor().get("/" + code).expect(302);
        await().atMost(TIMEOUT).until(() -> total(team, "clicks") == 1);

        Http stranger = stack.newWorkspace();
        stranger.get("/api/v1/links/" + code + "/stats").expect(404);
        stranger.get("/api/v1/links/" + code + "/clicks").expect(404);
        stranger.get("/api/v1/stats?group=ours").expect(404);
        stranger.get("/api/v1/admin/usage?format=csv").expect(403);
        assertThat(total(stranger, "clicks")).isZero();
        assertThat(Stream.of("tag=ours", "group=default")
                        .map(filter -> stranger.get("/api/v1/stats?" + filter)
                                .expect(200)
                                .json()
                                .path("clicks")
                                .asLong()))
                .containsOnly(0L);
        assertThat(stranger.get("/api/v1/exports/clicks").expect(200).text().lines())
                .hasSize(1);
    }

    @Test
    void usageCountsEachLinkOnceAndOutlivesIt() {
        String code = team.shorten("https://example.com/1");
        List<Map<String, String>> batch = IntStream.rangeClosed(1, 40)
                .mapToObj(i -> Map.of("url", "https://example.com/" + i))
                .toList();
        team.post("/api/v1/batch", Map.of("links", batch)).expect(200);
        team.post("/api/v1/links", Map.of("url", "https://example.com/taken", "code", code))
                .expect(409);
        stack.visitor().get("/" + code).expect(302);
        stack.visitor().get("/" + code).expect(302);
        stack.visitor().header("User-Agent", "TelegramBot").get("/" + code).expect(302);
        team.delete("/api/v1/links/" + code).expect(204);
        await().atMost(TIMEOUT).until(() -> total(team, "botClicks") == 1);

        JsonNode months = team.get("/api/v1/usage").expect(200).json().path("items");
        assertThat(months).hasSize(12);
        assertThat(Stream.of("links", "clicks", "botClicks", "lateVisits")
                        .map(field -> months.valueStream()
                                .mapToLong(month -> month.path(field).asLong())
                                .sum()))
                .containsExactly(40L, 2L, 1L, 0L);
        List<String> own =
                team.get("/api/v1/usage?format=csv").expect(200).text().lines().toList();
        assertThat(own).hasSize(13).startsWith("\uFEFFworkspaceId,workspace,month,links,clicks,botClicks,lateVisits");
        String all = "/api/v1/admin/usage?from=" + months.get(11).path("month").asString();
        assertThat(stack.api().get(all + "&format=csv").expect(200).text().lines())
                .containsAll(own);
        JsonNode page = stack.api().get(all + "&limit=1").expect(200).json();
        JsonNode next = stack.api()
                .get(all + "&limit=1&cursor=" + page.path("nextCursor").asString())
                .json();
        assertThat(next.path("items").get(0).path("workspaceId").asLong())
                .isGreaterThan(page.path("items").get(11).path("workspaceId").asLong());
    }

    private static long total(Http api, String field) {
        return api.get("/api/v1/stats").expect(200).json().path(field).asLong();
    }

    /** Rows by external id. */
    private Map<String, Long> exported(String query) {
        return team.get("/api/v1/exports/clicks?" + query)
                .expect(200)
                .text()
                .lines()
                .skip(1)
                .collect(Collectors.groupingBy(line -> line.split(",")[2], Collectors.counting()));
    }
}
