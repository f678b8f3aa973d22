CREATE TABLE IF NOT EXISTS idempotent_request (
  workspace_id BIGINT NOT NULL,
  key_digest BINARY(32) NOT NULL,
  body_digest BINARY(32) NOT NULL,
  request_id BINARY(16) NOT NULL,
  -- JSON: for each code length, the first of the pool numbers reserved.
  pool_numbers VARCHAR(1000) CHARSET ascii NOT NULL,
  -- Gzipped JSON; null until the request has been answered.
  answer MEDIUMBLOB,
  created_at BIGINT NOT NULL,
  PRIMARY KEY (workspace_id, key_digest),
  KEY by_age (created_at)
);

CREATE TABLE IF NOT EXISTS bulk_edit (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  workspace_id BIGINT NOT NULL,
  state VARCHAR(10) NOT NULL,
  -- JSON: which links, what to do to them, and who asked.
  task MEDIUMTEXT NOT NULL,
  -- The list's cursor, up to which the work is done.
  done_until VARCHAR(400) CHARSET ascii NOT NULL DEFAULT '',
  matched BIGINT NOT NULL DEFAULT 0,
  changed BIGINT NOT NULL DEFAULT 0,
  failed BIGINT NOT NULL DEFAULT 0,
  -- JSON: the first links that failed.
  errors MEDIUMTEXT NOT NULL,
  failure VARCHAR(500),
  created_at BIGINT NOT NULL,
  finished_at BIGINT,
  KEY by_workspace (workspace_id),
  KEY by_end (finished_at)
) CHARSET utf8mb4 COLLATE utf8mb4_bin;
