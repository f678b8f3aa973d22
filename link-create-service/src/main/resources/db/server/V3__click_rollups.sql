-- Every row here belongs to the shard that it names, and moves with it. Only the holder of a shard's row in
-- click_progress writes that shard's clicks, tallies, rollups and usage.
CREATE TABLE IF NOT EXISTS click_progress (
  shard INT NOT NULL PRIMARY KEY,
  -- What reached Kafka before this time has been counted.
  counted_until BIGINT NOT NULL DEFAULT 0,
  -- The time of the latest click stored. A later one cannot be a repeat.
  newest BIGINT NOT NULL DEFAULT 0,
  -- The time of the latest click removed. One that is no later can no longer be told from a repeat.
  removed_until BIGINT NOT NULL DEFAULT 0
);

-- As click_tally_N, for workspaces, groups and tags. A subject's statistics are the sum over shards and servers.
CREATE TABLE IF NOT EXISTS click_rollup (
  subject VARBINARY(300) NOT NULL,
  span TINYINT NOT NULL,
  first_quarter INT NOT NULL,
  shard INT NOT NULL,
  packed MEDIUMBLOB NOT NULL,
  PRIMARY KEY (subject, span, first_quarter, shard)
);

CREATE TABLE IF NOT EXISTS click_usage (
  workspace_id BIGINT NOT NULL,
  -- In UTC, as 202612.
  in_month INT NOT NULL,
  shard INT NOT NULL,
  clicks BIGINT NOT NULL,
  bot_clicks BIGINT NOT NULL,
  late_visits BIGINT NOT NULL,
  PRIMARY KEY (workspace_id, in_month, shard)
);

-- Written by the transaction that makes the links, not under click_progress.
CREATE TABLE IF NOT EXISTS link_usage (
  workspace_id BIGINT NOT NULL,
  in_month INT NOT NULL,
  shard INT NOT NULL,
  links BIGINT NOT NULL,
  PRIMARY KEY (workspace_id, in_month, shard)
);
