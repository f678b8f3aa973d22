CREATE TABLE IF NOT EXISTS app_user (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  username VARCHAR(64) NOT NULL,
  -- In lower case, so that Ann and ann are one user.
  folded_name VARCHAR(128) NOT NULL UNIQUE,
  password_hash VARCHAR(255) NOT NULL,
  -- Rises with each new password, which ends the sign-ins made with the old one.
  password_version BIGINT NOT NULL DEFAULT 1,
  is_admin BOOLEAN NOT NULL DEFAULT FALSE,
  banned BOOLEAN NOT NULL DEFAULT FALSE,
  ban_reason VARCHAR(500),
  created_at BIGINT NOT NULL,
  KEY by_banned (banned),
  KEY by_admin (is_admin)
) CHARSET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS workspace (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  name VARCHAR(100) NOT NULL,
  -- New links a month; null for the installation's default.
  link_quota BIGINT,
  created_at BIGINT NOT NULL
) CHARSET utf8mb4;

CREATE TABLE IF NOT EXISTS workspace_member (
  workspace_id BIGINT NOT NULL,
  user_id BIGINT NOT NULL,
  member_role VARCHAR(10) NOT NULL,
  -- Orders a user's memberships. They start in the first, so that nobody diverts their work by adding them elsewhere.
  joined BIGINT NOT NULL AUTO_INCREMENT UNIQUE,
  PRIMARY KEY (workspace_id, user_id),
  KEY by_user (user_id)
);

-- Links made under a quota. A period is a month in UTC, such as 203001.
CREATE TABLE IF NOT EXISTS quota_use (
  workspace_id BIGINT NOT NULL,
  quota_period INT NOT NULL,
  links BIGINT NOT NULL,
  PRIMARY KEY (workspace_id, quota_period)
);

CREATE TABLE IF NOT EXISTS api_key (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  workspace_id BIGINT NOT NULL,
  user_id BIGINT NOT NULL,
  name VARCHAR(100) NOT NULL,
  key_hash CHAR(64) CHARSET ascii NOT NULL UNIQUE,
  -- The key's first characters, by which its holder can tell it from others.
  hint VARCHAR(10) NOT NULL,
  key_role VARCHAR(10) NOT NULL,
  -- Requests a second; 0 for no limit, null for the installation's default.
  rate_limit INT,
  expires_at BIGINT,
  -- Of the password that was traded for this key, which ends with it. Null for other keys.
  password_version BIGINT,
  -- The row stays, because links carry its id.
  revoked_at BIGINT,
  last_used_at BIGINT,
  created_at BIGINT NOT NULL,
  KEY by_workspace (workspace_id)
) CHARSET utf8mb4;

-- Counts the changes that can take a right from a key, so that instances know when to drop the keys they remember.
CREATE TABLE IF NOT EXISTS access_change (
  id TINYINT NOT NULL PRIMARY KEY,
  changes BIGINT NOT NULL
);
INSERT IGNORE INTO access_change VALUES (1, 0);
