package io.linkshard.system.account;

import io.linkshard.system.Http;
import io.linkshard.system.Response;
import io.linkshard.system.TestStack;
import io.linkshard.system.TestUser;
import java.util.Map;
import java.util.UUID;
import tools.jackson.databind.JsonNode;

/** A new user, with their own workspace and an owner's key for it. */
record ApiAccount(String username, long workspaceId, Http api) {
    static final String PASSWORD = "correct horse battery";

    static ApiAccount create(TestStack stack) {
        TestUser user = TestUser.create(stack, PASSWORD);
        return new ApiAccount(user.username(), user.workspaceId(), stack.api().key(user.key()));
    }

    static String unique(String prefix) {
        return prefix + UUID.randomUUID().toString().substring(0, 8);
    }

    /** A client that seems to come from a network of its own, so that it shares no limit with other tests. */
    static Http fromNewNetwork(Http client) {
        String network = UUID.randomUUID().toString().substring(0, 4);
        return client.header("X-Forwarded-For", "2001:db8:" + network + "::1");
    }

    JsonNode newKey(Object... namesAndValues) {
        Map<String, Object> key = Http.fields(namesAndValues);
        key.putIfAbsent("name", "Test");
        return api.post("/api/v1/keys", key).expect(201).json();
    }

    Http using(JsonNode key) {
        return api.key(key.path("apiKey").asString());
    }

    Response signIn(String password) {
        return fromNewNetwork(api.key(null))
                .post("/api/v1/sign-in", Map.of("username", username, "password", password));
    }

    /** Becomes a member of the host's workspace, and returns a client that works there. */
    Http join(ApiAccount host, String role) {
        host.api
                .post("/api/v1/members", Map.of("username", username, "role", role))
                .expect(201);
        return using(api.key(null)
                .post(
                        "/api/v1/sign-in",
                        Map.of("username", username, "password", PASSWORD, "workspaceId", host.workspaceId))
                .expect(201)
                .json());
    }
}
