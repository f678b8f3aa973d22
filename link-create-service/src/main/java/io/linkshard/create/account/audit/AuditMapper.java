package io.linkshard.create.account.audit;

import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;

/** A mapper, so that an entry joins the transaction in which accounts, keys and domains are changed. */
@Mapper
interface AuditMapper {
    @Insert("""
            INSERT INTO audit_entry (logged_at, workspace_id, user_id, key_id, network, action_name, target, details)
            VALUES (#{time}, #{workspaceId}, #{actor.userId}, #{actor.keyId}, #{actor.network}, #{action}, #{target},
                    #{details})""")
    int insert(long time, long workspaceId, AuditActor actor, String action, String target, String details);
}
