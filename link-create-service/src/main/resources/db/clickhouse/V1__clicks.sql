-- The click log. A visit may be here several times, and its row with the highest version counts, so read with FINAL.
-- A day is a partition, which retention drops whole. Within it a link's visits lie together.
CREATE TABLE IF NOT EXISTS ${clicks} ${onCluster} (
  workspace_id Int64,
  domain_id Int32,
  code String CODEC(ZSTD),
  -- Quarter-hours since 1970. The first six bytes of the id are the time in milliseconds.
  quarter Int32 CODEC(T64, ZSTD),
  id FixedString(16) CODEC(ZSTD),
  -- When MySQL's row was read, in microseconds by MySQL's clock.
  version Int64 CODEC(ZSTD),
  group_id Int64 CODEC(ZSTD),
  tags Array(LowCardinality(String)),
  import_id Int64 CODEC(ZSTD),
  kind LowCardinality(String),
  visitor Int32,
  home_shard Int8,
  moved Bool,
  -- From here on, a missing value is the empty string.
  network String CODEC(ZSTD),
  reason LowCardinality(String),
  bot_network LowCardinality(String),
  country LowCardinality(String),
  city LowCardinality(String),
  referrer LowCardinality(String),
  browser LowCardinality(String),
  os LowCardinality(String),
  device LowCardinality(String),
  language LowCardinality(String),
  variant LowCardinality(String),
  utm_source LowCardinality(String),
  utm_medium LowCardinality(String),
  utm_campaign LowCardinality(String),
  utm_term LowCardinality(String),
  utm_content LowCardinality(String),
  trigger LowCardinality(String)
)
ENGINE = ${replicated}ReplacingMergeTree(${shardReplica}version)
PARTITION BY intDiv(quarter, 96)
ORDER BY (workspace_id, domain_id, code, quarter, id)
SETTINGS index_granularity = 2048,
  -- MySQL forgets what ClickHouse has acknowledged, so that must be on disk.
  fsync_after_insert = 1, fsync_part_directory = 1, min_compressed_bytes_to_fsync_after_merge = 1,
  -- FINAL costs nothing in a partition of one part.
  min_age_to_force_merge_seconds = 3600, min_age_to_force_merge_on_partition_only = 1,
  -- Replaced files may hold what an erasure has removed.
  old_parts_lifetime = 60
