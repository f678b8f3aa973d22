-- A row is never deleted, so the primary key alone keeps a code from being given out twice.
CREATE TABLE IF NOT EXISTS link_${shard} (
  domain_id INT NOT NULL,
  code VARBINARY(256) NOT NULL,
  workspace_id BIGINT NOT NULL,
  group_id BIGINT NOT NULL,
  version BIGINT NOT NULL,
  -- 0: whole. 1: a stub, whose next five columns are in link_history. 2: a stub whose history is gone.
  tier TINYINT NOT NULL,
  url TEXT CHARSET ascii,
  title VARCHAR(512),
  external_id VARCHAR(255),
  -- A JSON array of names.
  tags TEXT,
  -- JSON of the rarer options; null where all are at their defaults.
  extras MEDIUMTEXT,
  url_digest BIGINT NOT NULL,
  enabled BOOLEAN NOT NULL,
  banned BOOLEAN NOT NULL,
  starts_at BIGINT,
  expires_at BIGINT,
  deleted_at BIGINT,
  max_clicks BIGINT,
  -- Visits granted against max_clicks. Only a grant writes it.
  granted BIGINT NOT NULL DEFAULT 0,
  imported_clicks BIGINT NOT NULL,
  created_at BIGINT NOT NULL,
  updated_at BIGINT NOT NULL,
  -- When the lifecycle job should next look at this row.
  review_at BIGINT,
  -- By this a retry knows the links that its first try made.
  request_id BINARY(16) NOT NULL,
  user_id BIGINT NOT NULL,
  key_id BIGINT,
  import_id BIGINT,
  made_via VARCHAR(10) CHARSET ascii NOT NULL,
  made_on VARCHAR(10) CHARSET ascii,
  made_from VARCHAR(45) CHARSET ascii,
  PRIMARY KEY (domain_id, code),
  KEY by_time (workspace_id, created_at),
  KEY by_url (workspace_id, url_digest, created_at),
  KEY by_review (review_at)
) CHARSET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS link_change_${shard} (
  domain_id INT NOT NULL,
  code VARBINARY(256) NOT NULL,
  version BIGINT NOT NULL,
  changed_at BIGINT NOT NULL,
  -- JSON: who, and each field's old and new value.
  detail MEDIUMTEXT NOT NULL,
  PRIMARY KEY (domain_id, code, version)
) CHARSET utf8mb4 COLLATE utf8mb4_bin;

-- Apart from the link's row, so that counting neither waits for edits nor rewrites wide rows.
CREATE TABLE IF NOT EXISTS link_count_${shard} (
  domain_id INT NOT NULL,
  code VARBINARY(256) NOT NULL,
  clicks BIGINT NOT NULL,
  bot_clicks BIGINT NOT NULL,
  late_visits BIGINT NOT NULL,
  first_click_at BIGINT,
  last_click_at BIGINT,
  PRIMARY KEY (domain_id, code)
);
