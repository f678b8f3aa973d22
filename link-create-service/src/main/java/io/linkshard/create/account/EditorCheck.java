package io.linkshard.create.account;

import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.mysql.Transactions;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.ErrorType;
import java.util.Optional;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.springframework.stereotype.Component;

/** For work that goes on after its request: whether the user who started it may still change the workspace. */
@Component
public final class EditorCheck {
    private final EditorMapper mapper;
    private final Transactions transactions;

    @Mapper
    interface EditorMapper {
        @Select("""
                SELECT m.member_role FROM workspace_member m JOIN app_user u ON u.id = m.user_id
                WHERE m.workspace_id = #{workspaceId} AND m.user_id = #{userId} AND u.banned = FALSE""")
        Optional<Role> roleUnlessBanned(long workspaceId, long userId);
    }

    EditorCheck(EditorMapper mapper, Transactions transactions) {
        this.mapper = mapper;
        this.transactions = transactions;
    }

    /** @throws ApiException as "forbidden" if the user is banned, has left the workspace or is now a viewer */
    public void require(long workspaceId, long userId) {
        if (transactions
                .onMain(() -> mapper.roleUnlessBanned(workspaceId, userId))
                .filter(role -> role.includes(Role.EDITOR))
                .isEmpty()) {
            throw new ApiException(ErrorType.FORBIDDEN, Message.of("edit.no-longer-editor"));
        }
    }
}
