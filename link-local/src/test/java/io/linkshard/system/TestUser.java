package io.linkshard.system;

import java.util.Map;
import java.util.UUID;
import tools.jackson.databind.JsonNode;

/**
 * A user whom the administrator has just made, with an empty workspace of their own.
 *
 * @param key an owner's key for that workspace
 */
public record TestUser(long id, String username, long workspaceId, String key) {
    public static TestUser create(TestStack stack, String password) {
        return create(stack, "u" + UUID.randomUUID().toString().substring(0, 8), password);
    }

    public static TestUser create(TestStack stack, String username, String password) {
        JsonNode made = stack.api()
                .post("/api/v1/admin/users", Map.of("username", username, "password", password))
                .expect(201)
                .json();
        return new TestUser(
                made.path("id").asLong(),
                username,
                made.path("workspaceId").asLong(),
                made.path("apiKey").asString());
    }
}
