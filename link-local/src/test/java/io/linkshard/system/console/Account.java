package io.linkshard.system.console;

import io.linkshard.system.Http;
import io.linkshard.system.TestStack;
import io.linkshard.system.User;
import java.util.UUID;

/**
 * A new user with a workspace of their own.
 *
 * @param api under an owner's key for that workspace
 */
record Account(String username, String password, long workspaceId, Http api) {
    static Account on(TestStack stack) {
        String username = "user-" + UUID.randomUUID();
        String password = UUID.randomUUID().toString();
        User user = User.create(stack, username, password);
        return new Account(username, password, user.workspaceId(), stack.api().key(user.key()));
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
