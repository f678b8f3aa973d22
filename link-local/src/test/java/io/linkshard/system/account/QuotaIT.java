package io.linkshard.system.account;

import static io.linkshard.system.account.ApiAnswers.inParallel;
import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.system.Http;
import io.linkshard.system.Response;
import io.linkshard.system.TestStack;
import io.linkshard.system.UsesShared;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

@UsesShared
class QuotaIT {
    private final TestStack stack = TestStack.shared();
    private final ApiAccount ann = ApiAccount.create(stack);

    @Test
    void parallelCreatesFillAQuotaExactly() {
        setQuota(5L);
        List<Integer> statuses =
                inParallel(12, i -> create("https://example.com/" + i).status());
        assertThat(statuses)
                .containsOnly(201, 403)
                .filteredOn(status -> status == 201)
                .hasSize(5);
        assertThat(ann.api().get("/api/v1/links").json().path("items")).hasSize(5);
        assertThat(used()).isEqualTo(5);

        JsonNode problem = create("https://example.com/more").expect(403).json();
        assertThat(problem.path("type").asString()).endsWith("quota-exceeded");
        assertThat(problem.path("detail").asString()).contains("limit of 5 new links a month");
        setQuota(null);
        create("https://example.com/more").expect(201);
    }

    @Test
    void onlyNewLinksCountAndReuseOutlastsTheQuota() {
        setQuota(2L);
        String code = ann.api().shorten("https://example.com/one");
        create("https://example.com/one").expect(200);
        ann.api()
                .post("/api/v1/links", Map.of("url", "https://example.com/clash", "code", code))
                .expect(409);
        assertThat(used()).isOne();

        create("https://example.com/two").expect(201);
        create("https://example.com/three").expect(403);
        create("https://example.com/one").expect(200);
    }

    @Test
    void aBatchFailsOnlyTheItemsThatDoNotFit() {
        setQuota(3L);
        create("https://example.com/old").expect(201);
        List<Map<String, String>> links = Stream.of("old", "a", "a", "b", "c", "old")
                .map(page -> Map.of("url", "https://example.com/" + page))
                .toList();
        JsonNode items = ann.api()
                .post("/api/v1/batch", Map.of("links", links))
                .expect(200)
                .json()
                .path("items");
        assertThat(items).extracting(item -> item.path("status").asInt()).containsExactly(200, 201, 200, 201, 403, 200);
        assertThat(used()).isEqualTo(3);
    }

    private Response create(String url) {
        return ann.api().post("/api/v1/links", Map.of("url", url));
    }

    private long used() {
        return ann.api().get("/api/v1/workspace").json().at("/quota/used").asLong();
    }

    private void setQuota(Long links) {
        stack.api()
                .patch("/api/v1/admin/workspaces/" + ann.workspaceId(), Http.fields("linkQuota", links))
                .expect(200);
    }
}
