package io.linkshard.create.account;

import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import io.linkshard.create.platform.web.Client;
import io.swagger.v3.oas.annotations.Hidden;
import org.jspecify.annotations.Nullable;

/**
 * Who is asking, and in which workspace. A controller method gets one by declaring it as a parameter.
 *
 * @param keyId null in the console
 */
@Hidden
public record Caller(
        long userId,
        long workspaceId,
        Role role,
        boolean admin,
        @Nullable Long keyId,
        Client client) {

    public Caller require(Role needed) {
        if (!role.includes(needed)) {
            throw new ApiException(
                    ErrorType.FORBIDDEN,
                    Message.of(
                            "account.role-required",
                            needed == Role.OWNER
                                    ? Message.of("account.role-owner")
                                    : Message.of("account.role-editor")));
        }
        return this;
    }

    public Caller requireAdmin() {
        if (!admin) {
            throw notAdmin();
        }
        return this;
    }

    public static ApiException notAdmin() {
        return new ApiException(ErrorType.FORBIDDEN, Message.of("account.admin-required"));
    }
}
