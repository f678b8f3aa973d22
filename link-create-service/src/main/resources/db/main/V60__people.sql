ALTER TABLE app_user
  ADD COLUMN disabled BOOLEAN NOT NULL DEFAULT FALSE,
  -- In lower case. It only says where a reset link goes, so two users may share one.
  ADD COLUMN email VARCHAR(254),
  -- Where the next console sign-in starts.
  ADD COLUMN last_workspace_id BIGINT,
  -- In Base32; null without a second factor.
  ADD COLUMN totp_secret VARCHAR(32),
  -- The time step of the last code that was accepted, so that no code works twice.
  ADD COLUMN totp_step BIGINT NOT NULL DEFAULT 0,
  ADD KEY by_email (email);

ALTER TABLE workspace
  ADD COLUMN require_second_factor BOOLEAN NOT NULL DEFAULT FALSE,
  ADD KEY by_name (name);

-- Whether a group at the identity provider gave the membership, which then ends when the user leaves that group.
ALTER TABLE workspace_member ADD COLUMN from_group BOOLEAN NOT NULL DEFAULT FALSE;

CREATE TABLE IF NOT EXISTS recovery_code (
  user_id BIGINT NOT NULL,
  code_hash CHAR(64) CHARSET ascii NOT NULL,
  PRIMARY KEY (user_id, code_hash)
);

-- Binary, since a text column would ignore trailing spaces.
CREATE TABLE IF NOT EXISTS user_identity (
  issuer VARBINARY(1000) NOT NULL,
  subject VARBINARY(1020) NOT NULL,
  user_id BIGINT NOT NULL,
  PRIMARY KEY (issuer, subject)
);

-- Accepting or revoking an invitation deletes its row.
CREATE TABLE IF NOT EXISTS invitation (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  token_hash CHAR(64) CHARSET ascii NOT NULL UNIQUE,
  workspace_id BIGINT NOT NULL,
  member_role VARCHAR(10) NOT NULL,
  email VARCHAR(254),
  invited_by BIGINT NOT NULL,
  expires_at BIGINT NOT NULL,
  created_at BIGINT NOT NULL,
  KEY by_workspace (workspace_id),
  KEY by_expiry (expires_at)
) CHARSET utf8mb4;

CREATE TABLE IF NOT EXISTS password_reset (
  token_hash CHAR(64) CHARSET ascii NOT NULL PRIMARY KEY,
  user_id BIGINT NOT NULL,
  -- Of the password that the link replaces. So it works once, and ends with any other change of password.
  password_version BIGINT NOT NULL,
  expires_at BIGINT NOT NULL,
  KEY by_user (user_id),
  KEY by_expiry (expires_at)
);
