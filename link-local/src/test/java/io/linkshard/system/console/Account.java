package io.linkshard.system.console;

import io.linkshard.system.Http;
import io.linkshard.system.TestStack;
import java.util.Map;
import java.util.UUID;
import tools.jackson.databind.JsonNode;

/**
 * A new user with a workspace of their own.
 *
 * @param api under an owner's key for that workspace
 */
record Account(String username, String password, long workspaceId, Http api) {
    static Account on(TestStack stack) {
        String username = "user-" + UUID.randomUUID();
        String password = UUID.randomUUID().toString();
        JsonNode user = stack.api()
                .post("/api/v1/admin/users", Map.of("username", username, "password", password))
                .expect(201)
                .json();
        return new Account(
                username,
                password,
                user.path("workspaceId").asLong(),
                stack.api().key(user.path("apiKey").asString()));
    }

    static Account admin(TestStack stack) {
        return new Account(
                "admin",
                stack.adminPassword(),
                stack.api().get("/api/v1/me").json().path("workspaceId").asLong(),
                stack.api());
    }

    int links() {
        return api.get("/api/v1/links").expect(200).json().path("items").size();
    }
}
