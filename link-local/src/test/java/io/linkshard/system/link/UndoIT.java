package io.linkshard.system.link;

import static io.linkshard.system.Http.fields;
import static io.linkshard.system.link.LinkSteps.awaitEnd;
import static io.linkshard.system.link.LinkSteps.refusedField;
import static io.linkshard.system.link.LinkSteps.startBulkEdit;
import static io.linkshard.system.link.LinkSteps.summary;
import static io.linkshard.system.link.LinkSteps.undo;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.system.Http;
import io.linkshard.system.Response;
import io.linkshard.system.TestStack;
import io.linkshard.system.TestUser;
import io.linkshard.system.UsesShared;
import java.net.URL;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** A slip can be undone. */
@UsesShared
class UndoIT {
    private static final String URL = "https://example.com/undo/";

    private final TestStack stack = TestStack.shared();
    private final TestUser owner = TestUser.create(stack, "correct horse battery");
    private final Http api = stack.api().key(owner.key());

    @Test
    void onlyTheTrashShowsADeletedLinkAndItSaysWhoDeletedIt() {
        String kept = api.shorten(URL + "kept");
        String deleted = api.shorten(URL + "deleted");
        api.delete("/api/v1/links/" + deleted).expect(204);

        assertThat(LinkSteps.codes(api, "")).containsExactly(kept);
        assertThat(LinkSteps.list(api, "status=deleted&q=undo")).singleElement().satisfies(link -> {
            assertThat(link.path("code").asString()).isEqualTo(deleted);
            assertThat(link.at("/deletedBy/userId").asLong()).isEqualTo(owner.id());
            assertThat(link.path("deletedAt")).isEqualTo(link.path("updatedAt"));
        });
        assertThat(refusedField(api.post("/api/v1/bulk-edits?status=deleted", fields("delete", true))))
                .isEqualTo("filter.status");

        JsonNode restored = restore(deleted).expect(200).json();

        assertThat(restore(deleted).expect(200).json()).isEqualTo(restored);
        assertThat(LinkSteps.codes(api, "status=deleted")).isEmpty();
        await().until(() ->
                (URL + "deleted").equals(stack.visitor().head("/" + deleted).location()));
    }

    @Test
    void theTrashIsNoWayRoundABan() {
        String code = api.shorten(URL);
        api.delete("/api/v1/links/" + code).expect(204);
        stack.api().post("/api/v1/admin/bans/links", fields("link", code)).expect(201);

        assertThat(LinkSteps.list(api, "status=deleted")
                        .get(0)
                        .at("/deletedBy/userId")
                        .asLong())
                .isEqualTo(owner.id());
        assertThat(restore(code).expect(200).json().path("status").asString()).isEqualTo("banned");
        stack.visitor().head("/" + code).expect(410);
    }

    @Test
    void aRestoreAndAnUndoKeepToTheQuota() {
        List<String> codes = LinkSteps.create(api, 5, i -> fields("url", URL + i));
        String delete = finished("filter", Map.of(), "delete", true);
        setQuota(3);

        restore(codes.get(0)).expect(200);
        JsonNode undo = undo(api, delete);

        assertThat(summary(undo)).isEqualTo("done 5 2 2");
        assertThat(undo.at("/errors/0/message").asString()).contains("limit of 3");
        assertThat(restore(undo.at("/errors/0/code").asString())
                        .json()
                        .path("type")
                        .asString())
                .endsWith("quota-exceeded");
        setQuota(5);
        assertThat(summary(undo(api, delete))).isEqualTo("done 5 2 0");
        assertThat(LinkSteps.codes(api, "")).hasSize(5);
    }

    @Test
    void bulkEditsAreUndoneInTurnAndSoIsAnUndo() {
        String code = api.shorten(URL, "password", "open sesame", "tags", List.of("a"), "title", "First");
        String edit = finished(
                "filter", Map.of(), "patch", fields("password", "another one", "title", null, "group", "moved"));
        String delete = finished("filter", Map.of(), "delete", true);

        assertThat(summary(undo(api, edit))).isEqualTo("done 1 0 1");
        assertThat(summary(undo(api, delete))).isEqualTo("done 1 1 0");
        JsonNode undo = undo(api, edit);

        assertThat(summary(undo)).isEqualTo("done 1 1 0");
        assertThat("/api/v1/bulk-edits/" + undo.path("undoes")).isEqualTo(edit);
        assertThat(api.get("/api/v1/bulk-edits").json().findValuesAsString("action"))
                .containsExactly("undo", "undo", "undo", "delete", "edit");
        assertThat(api.link(code).path("title").asString()).isEqualTo("First");
        assertThat(api.link(code).path("group").asString()).isEqualTo("default");
        await().until(() -> URL.equals(stack.visitor()
                .postForm("/" + code, Map.of("password", "open sesame"))
                .location()));
        assertThat(api.get("/api/v1/links/" + code + "/changes").text()).doesNotContain("passwordHash", "$2");

        undo(api, "/api/v1/bulk-edits/" + undo.path("id"));
        assertThat(api.link(code).path("group").asString()).isEqualTo("moved");
    }

    @Test
    void anUndoSendsNobodyToAHostThatIsBlockedByNow() {
        String host = owner.username() + ".example";
        String code = api.shorten("https://" + host + "/");
        String edit = finished("filter", Map.of(), "patch", fields("url", URL));
        stack.api().post("/api/v1/admin/blocked-hosts", fields("host", host)).expect(201);

        assertThat(summary(undo(api, edit))).isEqualTo("done 1 0 1");
        assertThat(api.link(code).path("url").asString()).isEqualTo(URL);
    }

    private String finished(Object... bulkEdit) {
        String path = startBulkEdit(api, bulkEdit);
        awaitEnd(api, path);
        return path;
    }

    private Response restore(String code) {
        return api.post("/api/v1/links/" + code + "/restore", null);
    }

    private void setQuota(int links) {
        stack.api()
                .patch("/api/v1/admin/workspaces/" + owner.workspaceId(), fields("linkQuota", links))
                .expect(200);
    }
}
