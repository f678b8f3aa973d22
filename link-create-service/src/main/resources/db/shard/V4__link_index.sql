-- Finds a workspace's links by group, import, tag or external id, archived links too. A deleted link has one row, which
-- puts it in the trash. Rows are written in their link's transaction.
CREATE TABLE IF NOT EXISTS link_index_${shard} (
  workspace_id BIGINT NOT NULL,
  -- 1: group. 2: import. 3: tag. 4: external id. 5: deleted.
  kind TINYINT NOT NULL,
  -- An id in decimal digits, or text in UTF-8.
  term VARBINARY(1020) NOT NULL,
  created_at BIGINT NOT NULL,
  domain_id INT NOT NULL,
  code VARBINARY(256) NOT NULL,
  PRIMARY KEY (workspace_id, kind, term, created_at, domain_id, code)
);

-- 0 until the job link-index has filled it in. That job also builds the two indexes that begin with it, beside traffic.
ALTER TABLE link_count_${shard} ADD COLUMN workspace_id BIGINT NOT NULL DEFAULT 0;
