-- The last minute or so of clicks, for the scanner check: see RecentClickStore. Rows belong to no shard.
CREATE TABLE IF NOT EXISTS click_recent (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  format TINYINT NOT NULL,
  -- The times of the row's oldest and newest click.
  first_time BIGINT NOT NULL,
  last_time BIGINT NOT NULL,
  checked_at BIGINT,
  packed LONGBLOB NOT NULL,
  KEY by_check (checked_at),
  KEY by_time (last_time, first_time)
);
