package io.linkshard.create.account.workspace;

import com.baomidou.mybatisplus.core.conditions.update.UpdateWrapper;
import io.linkshard.create.account.AccountNames;
import io.linkshard.create.account.Role;
import io.linkshard.create.platform.web.Keyset;
import java.util.List;
import java.util.Optional;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.stereotype.Component;

/** Memberships in MySQL. Callers supply the transaction. */
@Component
final class MemberStore {
    private final MemberMapper mapper;

    MemberStore(MemberMapper mapper) {
        this.mapper = mapper;
    }

    List<Member> list(long workspaceId, Keyset from) {
        return mapper.members(workspaceId, from.afterId(), from.rows());
    }

    Optional<Member> find(long workspaceId, String username) {
        return mapper.member(workspaceId, AccountNames.foldCase(username));
    }

    /** Empty for a banned or disabled user. */
    Optional<Member> findActive(long workspaceId, long userId) {
        return mapper.activeMember(workspaceId, userId);
    }

    Optional<NamedUser> findUser(String username) {
        return mapper.user(AccountNames.foldCase(username));
    }

    /** In the order in which the user joined. */
    List<Membership> membershipsOf(long userId) {
        return mapper.memberships(userId);
    }

    /** A disabled owner does not count. */
    boolean hasOwnerBesides(long workspaceId, long userId) {
        return mapper.otherOwner(workspaceId, userId).isPresent();
    }

    boolean hasEnabledMember(long workspaceId) {
        return mapper.anyEnabledMember(workspaceId).isPresent();
    }

    boolean isFromGroup(long workspaceId, long userId) {
        return mapper.exists(member(workspaceId, userId).eq("from_group", true));
    }

    void markFromGroup(long workspaceId, long userId) {
        mapper.update(member(workspaceId, userId).set("from_group", true));
    }

    /** False if the user is a member already. */
    boolean add(long workspaceId, long userId, Role role) {
        MemberRow row = new MemberRow();
        row.workspaceId = workspaceId;
        row.userId = userId;
        row.memberRole = role;
        try {
            return mapper.insert(row) > 0;
        } catch (DuplicateKeyException e) {
            return false;
        }
    }

    void setRole(long workspaceId, long userId, Role role) {
        mapper.update(member(workspaceId, userId).set("member_role", role));
    }

    void remove(long workspaceId, long userId) {
        mapper.delete(member(workspaceId, userId));
    }

    private static UpdateWrapper<MemberRow> member(long workspaceId, long userId) {
        return new UpdateWrapper<MemberRow>().eq("workspace_id", workspaceId).eq("user_id", userId);
    }
}
