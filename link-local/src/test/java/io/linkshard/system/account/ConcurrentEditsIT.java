package io.linkshard.system.account;

import static io.linkshard.system.Http.fields;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.system.Response;
import io.linkshard.system.TestStack;
import io.linkshard.system.UsesShared;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** A request writes only the fields that it names, so it cannot undo a change that was made while it ran. */
@UsesShared
class ConcurrentEditsIT {
    private final TestStack stack = TestStack.shared();
    private final ApiAccount ann = ApiAccount.create(stack);
    private final String workspace = "/api/v1/admin/workspaces/" + ann.workspaceId();

    @Test
    void aRenameKeepsANewQuota() throws SQLException {
        JsonNode after = during(
                        "workspace",
                        ann.workspaceId(),
                        "link_quota = 7",
                        () -> stack.api().patch(workspace, fields("name", "New")))
                .expect(200)
                .json();

        assertThat(after.path("name").asString()).isEqualTo("New");
        assertThat(after.path("linkQuota").asInt()).isEqualTo(7);
    }

    @Test
    void aQuotaKeepsANewName() throws SQLException {
        JsonNode after = during(
                        "workspace",
                        ann.workspaceId(),
                        "name = 'New'",
                        () -> stack.api().patch(workspace, fields("linkQuota", 7)))
                .expect(200)
                .json();

        assertThat(after.path("name").asString()).isEqualTo("New");
        assertThat(after.path("linkQuota").asInt()).isEqualTo(7);
    }

    @Test
    void aKeysNameAndRateLimitKeepEachOther() throws SQLException {
        long id = ann.newKey("rateLimit", 50).path("id").asLong();

        JsonNode renamed = during(
                        "api_key",
                        id,
                        "rate_limit = 7",
                        () -> ann.api().patch("/api/v1/keys/" + id, fields("name", "New")))
                .expect(200)
                .json();
        JsonNode limited = during(
                        "api_key",
                        id,
                        "name = 'Newer'",
                        () -> ann.api().patch("/api/v1/keys/" + id, fields("rateLimit", 8)))
                .expect(200)
                .json();

        assertThat(renamed.path("rateLimit").asInt()).isEqualTo(7);
        assertThat(limited.path("name").asString()).isEqualTo("Newer");
    }

    @Test
    void anOldPasswordCannotUndoAReset() throws SQLException {
        long id = ann.api().get("/api/v1/me").json().path("userId").asLong();

        Response refused = during(
                "app_user",
                id,
                "password_version = password_version + 1",
                () -> ApiAccount.fromNewNetwork(ann.api())
                        .post(
                                "/api/v1/me/password",
                                fields("currentPassword", ApiAccount.PASSWORD, "newPassword", "another long one")));

        assertThat(refused.expect(400).json().at("/errors/0/field").asString()).isEqualTo("currentPassword");
        ann.signIn("another long one").expect(401);
    }

    @Test
    void aPatchThatNamesNothingChangesNothing() {
        JsonNode before =
                stack.api().patch(workspace, fields("linkQuota", 7)).expect(200).json();
        long key = ann.newKey("rateLimit", 50).path("id").asLong();

        assertThat(stack.api().patch(workspace, fields()).expect(200).json()).isEqualTo(before);
        assertThat(ann.api()
                        .patch("/api/v1/keys/" + key, fields())
                        .expect(200)
                        .json()
                        .path("rateLimit")
                        .asInt())
                .isEqualTo(50);
    }

    /** Commits a change to the row after the request has read it, and before the request writes. */
    private Response during(String table, long id, String change, Supplier<Response> request) throws SQLException {
        try (Connection other = stack.sql().lock("SELECT id FROM " + table + " WHERE id = " + id);
                Statement statement = other.createStatement()) {
            statement.executeUpdate("UPDATE " + table + " SET " + change + " WHERE id = " + id);
            var answer = CompletableFuture.supplyAsync(request);
            await().until(() ->
                    !stack.sql().running("UPDATE " + table + "%id = " + id).isEmpty());
            other.commit();
            return answer.join();
        }
    }
}
