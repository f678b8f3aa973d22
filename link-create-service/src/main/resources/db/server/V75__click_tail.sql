-- Visits that are counted and not yet in their links' rows of click_tally_N: see TallyTailStore. As in click_rollup, a
-- row belongs to the shard that it names.
CREATE TABLE IF NOT EXISTS click_tail (
  shard INT NOT NULL,
  -- Follows from the link, so that its report reads only a part of the shard's tail.
  bucket TINYINT NOT NULL,
  stored_at BIGINT NOT NULL,
  packed MEDIUMBLOB NOT NULL,
  PRIMARY KEY (shard, bucket, stored_at)
);
