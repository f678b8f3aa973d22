package io.linkshard.create.account.workspace;

import io.linkshard.create.account.Role;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import org.springframework.stereotype.Component;

/** For work that goes on after its request: whether the user who started it may still change the workspace. */
@Component
public final class EditorCheck {
    private final Members members;

    EditorCheck(Members members) {
        this.members = members;
    }

    /** @throws ApiException as "forbidden" if the user is banned or disabled, has left the workspace or is now a viewer */
    public void require(long workspaceId, long userId) {
        if (members.currentRole(workspaceId, userId)
                .filter(role -> role.includes(Role.EDITOR))
                .isEmpty()) {
            throw new ApiException(ErrorType.FORBIDDEN, Message.of("edit.no-longer-editor"));
        }
    }
}
