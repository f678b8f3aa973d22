package io.linkshard.system.link;

import static io.linkshard.system.Http.fields;
import static io.linkshard.system.link.LinkSteps.refusedField;
import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.system.Http;
import io.linkshard.system.TestStack;
import io.linkshard.system.UsesShared;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

@UsesShared
class BatchIT {
    private static final String URL = "https://example.com/batch/";

    private final TestStack stack = TestStack.shared();
    private final Http api = stack.newWorkspace();

    @Test
    void eachItemGetsItsOwnResultInOrder() {
        String taken = api.shorten(URL + "old");

        List<JsonNode> items = LinkSteps.batch(
                api,
                List.of(
                        fields("url", URL + "new"),
                        fields("url", URL + "old"),
                        fields("url", URL + "new"),
                        fields("url", "javascript:alert(1)"),
                        fields("url", URL, "code", taken),
                        fields("url", URL + "first", "code", "batch-twin"),
                        fields("url", URL + "second", "code", "batch-twin"),
                        "text"));

        assertThat(items.stream().map(item -> item.path("status").asInt()))
                .containsExactly(201, 200, 200, 400, 409, 201, 409, 400);
        assertThat(items.get(1).at("/link/code").asString()).isEqualTo(taken);
        assertThat(items.get(2).path("link")).isEqualTo(items.get(0).path("link"));
        assertThat(items.get(3).at("/problem/errors/0/field").asString()).isEqualTo("url");
        assertThat(items.get(3).has("link")).isFalse();
        assertThat(stack.visitor().get("/batch-twin").location()).isEqualTo(URL + "first");
        assertThat(LinkSteps.codes(api, "")).hasSize(3);
    }

    @Test
    void overlappingBatchesMakeEachLinkOnceAndAllWorkAtOnce() {
        List<List<JsonNode>> answers = LinkSteps.atOnce(4, client -> {
            var links = new ArrayList<>(IntStream.range(0, 1000)
                    .mapToObj(i -> fields("url", URL + i))
                    .toList());
            Collections.shuffle(links, new Random(client));
            return LinkSteps.batch(api, links);
        });

        List<JsonNode> items = answers.stream().flatMap(List::stream).toList();
        assertThat(items.stream()
                        .collect(Collectors.groupingBy(
                                item -> item.path("status").asInt(), Collectors.counting())))
                .isEqualTo(Map.of(201, 1000L, 200, 3000L));
        assertThat(items.stream().map(item -> item.at("/link/code")).distinct()).hasSize(1000);
        for (JsonNode item : answers.get(0).subList(0, 200)) {
            assertThat(stack.visitor()
                            .head("/" + item.at("/link/code").asString())
                            .location())
                    .isEqualTo(item.at("/link/url").asString());
        }
    }

    @Test
    void aBatchPastALimitIsRefusedWhole() {
        var tooMany = Collections.nCopies(1001, fields("url", URL));
        var tooSlow = IntStream.range(0, 51)
                .mapToObj(i -> fields("url", URL, "password", "p" + i))
                .toList();

        for (Object links : List.of(tooMany, tooSlow, List.of(), "text")) {
            assertThat(refusedField(api.post("/api/v1/batch", fields("links", links))))
                    .isEqualTo("links");
        }
        assertThat(LinkSteps.codes(api, "")).isEmpty();
    }

    @Test
    void linksCanShareAPassword() {
        List<String> codes = LinkSteps.create(api, 200, i -> fields("url", URL + i, "password", "open sesame"));

        Http visitor = stack.visitor();
        assertThat(visitor.postForm("/" + codes.get(199), Map.of("password", "wrong"))
                        .location())
                .isNull();
        assertThat(visitor.postForm("/" + codes.get(199), Map.of("password", "open sesame"))
                        .location())
                .isEqualTo(URL + 199);
    }

    /** Single writes and reads go through ShardingSphere, and batches, lists and bulk edits name the tables themselves. */
    @Test
    void bothRoutesToTheTablesAgree() {
        Map<String, Object> patch = fields("title", null, "tags", List.of("改"), "maxClicks", 9, "confirm", false);
        String single = api.post("/api/v1/links", LinkIT.everyOption())
                .expect(201)
                .json()
                .path("code")
                .asString();
        List<String> batched = LinkSteps.create(api, 200, i -> LinkIT.everyOption());
        assertAlike(single, batched);

        api.patch("/api/v1/links/" + single, patch).expect(200);
        LinkSteps.awaitEnd(api, LinkSteps.startBulkEdit(api, "filter", Map.of(), "patch", patch));

        assertAlike(single, batched);
        for (String code : batched.subList(0, 20)) {
            assertThat(api.get("/api/v1/links/" + code + "/changes").json().at("/items/0/fields"))
                    .isEqualTo(api.get("/api/v1/links/" + single + "/changes")
                            .json()
                            .at("/items/0/fields"));
        }
    }

    private void assertAlike(String single, List<String> batched) {
        Map<String, JsonNode> listed = LinkSteps.list(api, "").stream()
                .collect(Collectors.toMap(link -> link.path("code").asString(), link -> link));
        assertThat(listed.get(single)).isEqualTo(api.link(single));
        Map<String, Object> expected = row(single);
        for (String code : batched.subList(0, 20)) {
            assertThat(row(code)).isEqualTo(expected);
            assertThat(listed.get(code)).isEqualTo(api.link(code));
        }
    }

    /** Without the columns that tell one link from the next. */
    private Map<String, Object> row(String code) {
        var row = stack.sql()
                .rows("SELECT * FROM " + LinkSteps.table(code) + " WHERE code = ?", code)
                .get(0);
        row.keySet().removeAll(Set.of("code", "request_id", "made_via", "created_at", "updated_at", "review_at"));
        return row;
    }
}
