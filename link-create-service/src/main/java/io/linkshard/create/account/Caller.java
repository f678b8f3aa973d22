package io.linkshard.create.account;

import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.web.Client;
import org.jspecify.annotations.Nullable;

/**
 * Who is asking, and in which workspace. A controller method gets one by declaring it as a parameter.
 *
 * @param keyId null in the console
 */
public record Caller(
        long userId,
        long workspaceId,
        Role role,
        boolean admin,
        @Nullable Long keyId,
        Client client) {

    public Caller require(Role needed) {
        if (!role.includes(needed)) {
            throw new ApiException(ErrorType.FORBIDDEN, "This needs the role " + needed.label() + ".");
        }
        return this;
    }

    public Caller requireAdmin() {
        if (!admin) {
            throw notAdmin();
        }
        return this;
    }

    static ApiException notAdmin() {
        return new ApiException(ErrorType.FORBIDDEN, "Only an administrator may do this.");
    }
}
