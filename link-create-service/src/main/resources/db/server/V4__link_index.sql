-- How many of the shard's changes link_index holds. An older instance raises head and not this, so the index is
-- complete exactly when the two are equal.
ALTER TABLE shard_counter ADD COLUMN indexed BIGINT NOT NULL DEFAULT 0;

-- How far the job link-index has come with the changes that older instances made.
CREATE TABLE IF NOT EXISTS link_index_progress (
  shard INT NOT NULL PRIMARY KEY,
  -- Every change up to this position of the log is indexed.
  checked BIGINT NOT NULL DEFAULT 0,
  -- While a pass runs: the position that it must reach, and how many changes up to there were not indexed.
  goal BIGINT,
  missing BIGINT,
  -- While a pass walks the table, because the log no longer reaches back: the last link that it has done.
  domain_id INT,
  code VARBINARY(256)
);
