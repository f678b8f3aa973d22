-- Rows are only ever added.
CREATE TABLE IF NOT EXISTS audit_entry (
    id           BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
    logged_at    BIGINT NOT NULL,
    -- 0 for what belongs to no workspace, such as a ban.
    workspace_id BIGINT NOT NULL,
    user_id      BIGINT,
    key_id       BIGINT,
    network      VARCHAR(45) CHARSET ascii,
    action_name  VARCHAR(64) NOT NULL,
    target       TEXT NOT NULL,
    -- A JSON object.
    details      TEXT NOT NULL,
    KEY by_workspace (workspace_id, logged_at),
    KEY by_action (workspace_id, action_name, logged_at),
    KEY by_user (user_id, logged_at),
    KEY by_time (logged_at)
) CHARSET utf8mb4 COLLATE utf8mb4_bin;
