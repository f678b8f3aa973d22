-- Both tables are empty unless ClickHouse is switched on. Times are in milliseconds.
CREATE TABLE IF NOT EXISTS click_copy (
  shard INT NOT NULL PRIMARY KEY,
  -- When it was switched on. ClickHouse holds the same number, by which the two know each other.
  since BIGINT NOT NULL,
  -- A time that ClickHouse has recorded after its rows. If it lacks that, it was restored from a backup.
  checkpoint BIGINT NOT NULL DEFAULT 0,
  -- How far the first copy of the shard's click log has come, or null once it is at the end.
  after_id VARBINARY(16) DEFAULT '',
  -- Whether the first copy of every shard has ended.
  complete BOOLEAN NOT NULL DEFAULT FALSE,
  -- As in click_progress, but for ClickHouse.
  counted_until BIGINT NOT NULL DEFAULT 0,
  removed_until BIGINT NOT NULL,
  -- Until then no visit leaves the shard's click log, because old ones have been put back to be changed.
  keep_until BIGINT NOT NULL DEFAULT 0
);

-- The visits that one transaction stored or changed, until ClickHouse has them: see ClickFeedStore.
CREATE TABLE IF NOT EXISTS click_feed (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  first_time BIGINT NOT NULL,
  -- For each visit, its shard in one byte and its id in sixteen.
  visits LONGBLOB NOT NULL,
  KEY by_time (first_time)
);
