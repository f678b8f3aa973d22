package io.linkshard.system.link;

import static io.linkshard.system.Http.fields;
import static io.linkshard.system.link.LinkSteps.awaitEnd;
import static io.linkshard.system.link.LinkSteps.startBulkEdit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.system.Http;
import io.linkshard.system.TestStack;
import io.linkshard.system.TestUser;
import io.linkshard.system.UsesShared;
import java.net.URL;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Writes that meet a change made by somebody else on their way. */
@UsesShared
class RacingWritesIT {
    private static final String URL = "https://example.com/racing/";
    private static final String PASSWORD = "correct horse battery";

    private final TestStack stack = TestStack.shared();
    private final TestUser owner = TestUser.create(stack, PASSWORD);
    private final Http api = stack.api().key(owner.key());

    @Test
    void aBulkDeleteSparesALinkThatLeftItsFilterMeanwhile() throws SQLException {
        String code = api.shorten(URL, "tags", List.of("old"));

        String edit;
        try (Connection lock = lock(code);
                Statement rival = lock.createStatement()) {
            edit = startBulkEdit(api, "filter", fields("tag", "old"), "delete", true);
            awaitBlocked(code);
            rival.execute("UPDATE " + LinkSteps.table(code)
                    + " SET tags = NULL, version = 2 WHERE domain_id = 0 AND code = '" + code + "'");
            lock.commit();
        }

        assertThat(awaitEnd(api, edit).path("changed").asInt()).isZero();
        assertThat(LinkSteps.codes(api, "")).containsExactly(code);
    }

    @ParameterizedTest
    @ValueSource(strings = {"banned", "removed", "viewer"})
    void aBulkEditStopsWhenItsUserMayNoLongerEdit(String fate) throws SQLException {
        String code = api.shorten(URL);
        TestUser editor = TestUser.create(stack, PASSWORD);
        api.post("/api/v1/members", fields("username", editor.username(), "role", "editor"))
                .expect(201);
        Http editorsApi = api.key(api.key(null)
                .post(
                        "/api/v1/sign-in",
                        fields("username", editor.username(), "password", PASSWORD, "workspaceId", owner.workspaceId()))
                .expect(201)
                .json()
                .path("apiKey")
                .asString());

        String edit;
        Connection lock = lock(code);
        try (lock) {
            // The owner's edit is held up, and the editor's waits behind it.
            startBulkEdit(api, "filter", Map.of(), "patch", fields("title", "Held"));
            awaitBlocked(code);
            edit = startBulkEdit(editorsApi, "filter", Map.of(), "delete", true);
            String member = "/api/v1/members/" + editor.username();
            switch (fate) {
                case "banned" ->
                    stack.api()
                            .post("/api/v1/admin/bans/users", fields("username", editor.username()))
                            .expect(201);
                case "removed" -> api.delete(member).expect(204);
                default -> api.patch(member, fields("role", "viewer")).expect(200);
            }
        }

        assertThat(awaitEnd(api, edit).path("failure").asString("")).contains("may no longer edit");
        assertThat(LinkSteps.codes(api, "")).containsExactly(code);
    }

    @Test
    void aLinksLastClickIsNoEditByAnybody() {
        String code = api.shorten(URL, "maxClicks", 1);
        Http stale = api.header("If-Match", api.get("/api/v1/links/" + code).header("ETag"));
        await().until(() -> stack.visitor().get("/" + code).status() == 410);

        stale.patch("/api/v1/links/" + code, fields("maxClicks", 2)).expect(200);
        stale.patch("/api/v1/links/" + code, fields("maxClicks", 3)).expect(412);
    }

    @Test
    void aRefusedCreateLeavesNoGroupBehind() {
        String taken = api.shorten(URL);
        String twice = "twice-" + owner.username();

        api.post("/api/v1/links", fields("url", URL, "code", taken, "group", "taken"))
                .expect(409);
        LinkSteps.batch(
                api,
                List.of(
                        fields("url", URL, "code", twice, "group", "first"),
                        fields("url", URL, "code", twice, "group", "second")));
        stack.api()
                .patch("/api/v1/admin/workspaces/" + owner.workspaceId(), fields("linkQuota", 1))
                .expect(200);
        LinkSteps.batch(api, List.of(fields("url", URL, "group", "within"), fields("url", URL, "group", "over")));

        assertThat(api.get("/api/v1/groups").json().findValuesAsString("name"))
                .containsExactlyInAnyOrder("default", "first", "within");
    }

    private Connection lock(String code) throws SQLException {
        return stack.sql()
                .lock("SELECT 1 FROM " + LinkSteps.table(code) + " WHERE domain_id = 0 AND code = '" + code + "'");
    }

    private void awaitBlocked(String code) {
        String table = "%" + LinkSteps.table(code) + " %";
        await().atMost(LinkSteps.TIMEOUT)
                .until(() -> stack.sql()
                                .number(
                                        "SELECT COUNT(*) FROM information_schema.processlist WHERE db = DATABASE() AND id <> CONNECTION_ID() AND info LIKE ? AND info LIKE '%UPDATE%'",
                                        table)
                        > 0);
    }
}
