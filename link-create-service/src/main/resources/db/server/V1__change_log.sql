-- One row for each shard that this server holds.
CREATE TABLE IF NOT EXISTS shard_counter (
  shard INT NOT NULL PRIMARY KEY,
  -- The position of the newest change.
  head BIGINT NOT NULL DEFAULT 0,
  -- The position of the newest change that was not a create.
  last_edit BIGINT NOT NULL DEFAULT 0,
  -- The log up to here has been removed.
  pruned BIGINT NOT NULL DEFAULT 0
);

CREATE TABLE IF NOT EXISTS change_log (
  shard INT NOT NULL,
  pos BIGINT NOT NULL,
  domain_id INT NOT NULL,
  code VARBINARY(256) NOT NULL,
  -- 1 for a create.
  version BIGINT NOT NULL,
  logged_at BIGINT NOT NULL,
  PRIMARY KEY (shard, pos)
);
