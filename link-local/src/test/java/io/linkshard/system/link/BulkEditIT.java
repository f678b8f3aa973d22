package io.linkshard.system.link;

import static io.linkshard.system.Http.fields;
import static io.linkshard.system.link.LinkSteps.awaitEnd;
import static io.linkshard.system.link.LinkSteps.refusedField;
import static io.linkshard.system.link.LinkSteps.startBulkEdit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.system.Http;
import io.linkshard.system.TestStack;
import io.linkshard.system.UsesShared;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

@UsesShared
class BulkEditIT {
    private static final String URL = "https://example.com/bulk/";

    private final TestStack stack = TestStack.shared();
    private final Http api = stack.newWorkspace();

    @Test
    void aCampaignsWrongExpiryIsMendedInOneCall() {
        List<String> codes = LinkSteps.create(
                api, 2_500, i -> fields("url", URL + i, "group", "spring", "expiresAt", "2090-01-01T00:00:00Z"));
        String other = api.shorten(URL, "expiresAt", "2090-01-01T00:00:00Z");
        String late = api.shorten(URL, "group", "spring", "startsAt", "2095-01-01T00:00:00Z");
        api.patch("/api/v1/links/" + codes.get(0), fields("expiresAt", "2091-01-01T00:00:00Z"))
                .expect(200);

        JsonNode edit = awaitEnd(
                api,
                startBulkEdit(
                        api,
                        "filter",
                        fields("group", "spring"),
                        "patch",
                        fields("expiresAt", "2091-01-01T00:00:00Z")));

        assertThat(Stream.of("state", "matched", "changed", "failed")
                        .map(name -> edit.path(name).asString()))
                .containsExactly("done", "2501", "2499", "1");
        assertThat(edit.at("/errors/0/code").asString()).isEqualTo(late);
        assertThat(edit.at("/errors/0/message").asString()).isEqualTo("expiresAt must be after startsAt");
        assertThat(LinkSteps.list(api, "group=spring&status=active&limit=500"))
                .hasSize(2_500)
                .allMatch(link -> link.path("expiresAt").asString().startsWith("2091")
                        && link.path("version").asInt() == 2);
        assertThat(api.link(other).path("version").asInt()).isEqualTo(1);
        assertThat(LinkSteps.items(api.get("/api/v1/bulk-edits").json())).containsExactly(edit);
    }

    @Test
    void linksCanBeDeletedByAListsQueryAndNodesHearOfIt() {
        List<String> codes =
                LinkSteps.create(api, 300, i -> fields("url", URL + i, "tags", List.of(i < 200 ? "wrong" : "right")));
        codes.subList(0, 20).forEach(code -> stack.visitor().head("/" + code).expect(302));

        awaitEnd(
                api,
                api.post("/api/v1/bulk-edits?tag=wrong", fields("delete", true))
                        .expect(202)
                        .location());

        assertThat(LinkSteps.codes(api, "")).containsExactlyInAnyOrderElementsOf(codes.subList(200, 300));
        await().untilAsserted(() -> codes.subList(0, 20)
                .forEach(code -> stack.visitor().head("/" + code).expect(410)));
    }

    @Test
    void aPasswordIsSetWithoutBeingStored() {
        String code = api.shorten(URL);

        awaitEnd(api, startBulkEdit(api, "filter", Map.of(), "patch", fields("password", "open sesame")));

        assertThat(stack.sql().number("SELECT COUNT(*) FROM bulk_edit WHERE task LIKE '%sesame%'"))
                .isZero();
        await().until(() -> stack.visitor().get("/" + code).location() == null);
        assertThat(stack.visitor()
                        .postForm("/" + code, Map.of("password", "open sesame"))
                        .location())
                .isEqualTo(URL);
    }

    /** The lock holds the first step back while the owner edits one of its links and then cancels. */
    @Test
    void aCancelStopsAfterTheStepUnderWayWhichLosesNoOtherEdit() throws SQLException {
        LinkSteps.create(api, 2_500, i -> fields("url", URL + i));
        List<String> newest = LinkSteps.codes(api, "limit=500").subList(0, 1_000);
        String held = newest.get(0);
        String rival = newest.stream()
                .skip(1)
                .filter(code -> LinkSteps.table(code).equals(LinkSteps.table(held)))
                .max(Comparator.naturalOrder())
                .orElseThrow();
        String first = held.compareTo(rival) < 0 ? held : rival;
        String second = first.equals(held) ? rival : held;

        String edit;
        Connection lock = stack.sql()
                .lock("SELECT 1 FROM " + LinkSteps.table(first) + " WHERE domain_id = 0 AND code = '" + first + "'");
        try (lock) {
            edit = startBulkEdit(api, "filter", Map.of(), "patch", fields("enabled", false));
            await().atMost(LinkSteps.TIMEOUT)
                    .until(() -> !stack.sql()
                            .running("SELECT domain_id, code, version FROM " + LinkSteps.table(first) + " ")
                            .isEmpty());
            api.patch("/api/v1/links/" + second, fields("title", "meanwhile")).expect(200);
            assertThat(api.post(edit + "/cancel", null)
                            .expect(200)
                            .json()
                            .path("state")
                            .asString())
                    .isEqualTo("cancelled");
        }
        awaitEnd(api, startBulkEdit(api, "filter", fields("tag", "none"), "delete", true));

        assertThat(api.get(edit).json().path("changed").asInt()).isEqualTo(2_000);
        assertThat(LinkSteps.codes(api, "status=active&limit=500")).hasSize(500);
        assertThat(api.link(second).path("title").asString()).isEqualTo("meanwhile");
        assertThat(api.link(second).path("status").asString()).isEqualTo("disabled");
    }

    @Test
    void aDoubtfulRequestStartsNothing() {
        Map<String, Object> off = fields("enabled", false);
        Map.of(
                        "filter", fields("patch", off),
                        "filter.gruop", fields("filter", fields("gruop", "a"), "patch", off),
                        "filter.group", fields("filter", fields("group", null), "patch", off),
                        "filter.url", fields("filter", fields("url", " "), "patch", off),
                        "patch", fields("filter", Map.of(), "patch", off, "delete", true),
                        "patch.code", fields("filter", Map.of(), "patch", fields("code", "x")))
                .forEach((field, body) -> assertThat(refusedField(api.post("/api/v1/bulk-edits", body)))
                        .isEqualTo(field));

        assertThat(LinkSteps.items(api.get("/api/v1/bulk-edits").json())).isEmpty();
    }
}
