-- Held while an upsert makes the first link with an external id, so that calls which race make only one.
CREATE TABLE IF NOT EXISTS upsert_lock (
  workspace_id BIGINT NOT NULL,
  external_id VARBINARY(1020) NOT NULL,
  holder BIGINT NOT NULL,
  expires_at BIGINT NOT NULL,
  PRIMARY KEY (workspace_id, external_id)
);
