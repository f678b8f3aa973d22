CREATE TABLE IF NOT EXISTS erasure (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  workspace_id BIGINT NOT NULL,
  -- Kept only while the job needs it.
  external_id VARCHAR(255),
  user_id BIGINT NOT NULL,
  -- How many links were found; null until the search has ended.
  links BIGINT,
  -- When the links were changed. Clicks from before then may still be on their way.
  links_erased_at BIGINT,
  created_at BIGINT NOT NULL,
  finished_at BIGINT,
  KEY by_workspace (workspace_id),
  KEY by_end (finished_at)
) CHARSET utf8mb4 COLLATE utf8mb4_bin;

-- The person's links while the job runs, since nothing else names them once they have lost the id.
CREATE TABLE IF NOT EXISTS erasure_link (
  erasure_id BIGINT NOT NULL,
  domain_id INT NOT NULL,
  code VARBINARY(760) NOT NULL,
  PRIMARY KEY (erasure_id, domain_id, code)
);
