package io.linkshard.system.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.system.Http;
import io.linkshard.system.TestStack;
import io.linkshard.system.UsesShared;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

@UsesShared
class FiltersIT {
    private static final Duration TIMEOUT = Duration.ofSeconds(60);

    private final TestStack stack = TestStack.shared();
    private final Http team = stack.newWorkspace();

    @Test
    void aScanAndItsCampaignGoFromTheVisitToEveryFilteredAnswer() {
        String poster = team.shorten(
                "https://example.com/?utm_source=poster",
                "forwardQuery",
                true,
                "group",
                "spring",
                "tags",
                List.of("print"));
        String mail = team.shorten("https://example.com/?utm_source=news+letter", "group", "spring");
        Http visitor = stack.visitor().header("X-Forwarded-For", "203.0.113.7");
        assertThat(visitor.get("/" + poster + "?_qr&utm_content=station").location())
                .isEqualTo("https://example.com/?utm_source=poster&utm_content=station");
        visitor.get("/" + poster + "?_qr").expect(302);
        visitor.get("/" + poster).expect(302);
        visitor.get("/" + mail).expect(302);
        await().atMost(TIMEOUT).until(() -> report("").path("clicks").asLong() == 4);

        JsonNode all = report("interval=week&compare=previous&topLinks=1");
        assertThat(shares(all, "trigger")).containsExactlyInAnyOrder("qr=2", "link=2");
        assertThat(shares(all, "utmSource")).containsExactly("poster=3", "news letter=1");
        assertThat(all.path("topLinks").findValuesAsString("code")).containsExactly(poster);
        assertThat(all.at("/previous/series")).hasSize(12);
        assertThat(shares(report("trigger=qr"), "utmContent")).containsExactlyInAnyOrder("station=1", "none=1");
        Map.of(
                        "utmSource=poster&trigger.not=qr", 1,
                        "utmSource=poster&utmSource=news+letter", 4,
                        "utmContent.not=none&utmContent.not=station", 0,
                        "group=spring&tag=print", 3)
                .forEach((query, clicks) -> {
                    assertThat(report(query).path("clicks").asInt()).as(query).isEqualTo(clicks);
                    assertThat(lines("stats/clicks?" + query)).as(query).hasSize(clicks);
                    assertThat(lines("exports/clicks?" + query)).as(query).hasSize(clicks);
                });
        assertThat(get("links/" + poster + "/stats?trigger=qr").path("clicks").asInt())
                .isEqualTo(2);
        assertThat(get("links/" + poster + "/clicks?trigger=link").findValuesAsString("network"))
                .containsExactly("203.0.113.0/24");

        team.delete("/api/v1/links/" + mail).expect(204);
        assertThat(lines("stats/clicks?group=spring"))
                .as("with the deleted link's click, as in the report")
                .hasSize(4);
        assertThat(stack.newWorkspace()
                        .get("/api/v1/stats/clicks?trigger=qr")
                        .expect(200)
                        .text()
                        .lines())
                .hasSize(1);
    }

    private JsonNode report(String query) {
        return get("stats?" + query);
    }

    private JsonNode get(String route) {
        return team.get("/api/v1/" + route).expect(200).json();
    }

    private List<String> lines(String route) {
        return team.get("/api/v1/" + route).expect(200).text().lines().skip(1).toList();
    }

    private static List<String> shares(JsonNode report, String dimension) {
        return report.path("breakdowns")
                .path(dimension)
                .valueStream()
                .map(share -> share.path("value").asString() + "=" + share.path("clicks"))
                .toList();
    }
}
