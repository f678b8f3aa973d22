CREATE TABLE IF NOT EXISTS reclassification (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  workspace_id BIGINT NOT NULL,
  -- A CIDR, no narrower than the networks in the click log.
  network VARCHAR(49) NOT NULL,
  from_time BIGINT NOT NULL,
  to_time BIGINT NOT NULL,
  -- What the visits become: bot or click.
  kind VARCHAR(5) NOT NULL,
  -- Null for bots of any reason.
  reason VARCHAR(20),
  -- Where the work goes on: in this shard, after this click or else from the start.
  next_shard INT NOT NULL DEFAULT 0,
  after_id BINARY(16),
  changed BIGINT NOT NULL DEFAULT 0,
  created_at BIGINT NOT NULL,
  finished_at BIGINT,
  KEY by_workspace (workspace_id),
  KEY by_end (finished_at)
) CHARSET ascii;

CREATE TABLE IF NOT EXISTS scanner_check_off (
  workspace_id BIGINT NOT NULL PRIMARY KEY
);
