package io.linkshard.system.console;

import io.linkshard.system.Http;
import io.linkshard.system.TestStack;
import io.linkshard.system.TestUser;
import java.util.UUID;

/**
 * A new user with a workspace of their own.
 *
 * @param api under an owner's key for that workspace
 */
record ConsoleAccount(String username, String password, long workspaceId, Http api) {
    static ConsoleAccount on(TestStack stack) {
        String username = "user-" + UUID.randomUUID();
        String password = UUID.randomUUID().toString();
        TestUser user = TestUser.create(stack, username, password);
        return new ConsoleAccount(
                username, password, user.workspaceId(), stack.api().key(user.key()));
    }

    static ConsoleAccount admin(TestStack stack) {
        return new ConsoleAccount(
                "admin",
                stack.adminPassword(),
                stack.api().get("/api/v1/me").json().path("workspaceId").asLong(),
                stack.api());
    }

    int links() {
        return api.get("/api/v1/links").expect(200).json().path("items").size();
    }
}
