CREATE TABLE IF NOT EXISTS app_user (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  username VARCHAR(64) NOT NULL UNIQUE,
  password_hash VARCHAR(255) NOT NULL,
  is_admin BOOLEAN NOT NULL DEFAULT FALSE,
  banned BOOLEAN NOT NULL DEFAULT FALSE,
  created_at BIGINT NOT NULL,
  KEY by_banned (banned)
) CHARSET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS workspace (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  name VARCHAR(100) NOT NULL,
  created_at BIGINT NOT NULL
) CHARSET utf8mb4;

CREATE TABLE IF NOT EXISTS workspace_member (
  workspace_id BIGINT NOT NULL,
  user_id BIGINT NOT NULL,
  member_role VARCHAR(10) NOT NULL,
  PRIMARY KEY (workspace_id, user_id),
  KEY by_user (user_id)
);

CREATE TABLE IF NOT EXISTS api_key (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  workspace_id BIGINT NOT NULL,
  user_id BIGINT NOT NULL,
  name VARCHAR(100) NOT NULL,
  key_hash CHAR(64) CHARSET ascii NOT NULL UNIQUE,
  key_role VARCHAR(10) NOT NULL,
  created_at BIGINT NOT NULL,
  KEY by_workspace (workspace_id)
) CHARSET utf8mb4;
