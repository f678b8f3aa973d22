package io.linkshard.system.account;

import io.linkshard.system.TestStack;
import io.linkshard.system.UsesShared;
import java.util.Map;
import org.junit.jupiter.api.Test;

@UsesShared
class LeaversIT {
    private final TestStack stack = TestStack.shared();

    @Test
    void aDisabledUsersKeysAndSignInsStopAndTheirLinksGoOn() {
        ApiAccount leaver = ApiAccount.create(stack);
        String code = leaver.api().shorten("https://example.com/" + leaver.username());

        stack.api()
                .patch("/api/v1/admin/users/" + leaver.username(), Map.of("disabled", true))
                .expect(200);

        leaver.api().get("/api/v1/me").expect(401);
        leaver.signIn(ApiAccount.PASSWORD).expect(403);
        stack.visitor().get("/" + code).expect(302);
    }
}
