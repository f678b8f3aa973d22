-- Every row here belongs to the shard that it names, and moves with it.

-- Events, written by the transaction that caused them and removed once they are deliveries.
CREATE TABLE IF NOT EXISTS webhook_outbox (
  -- Later than the write only for a click that waits for the verdict on scanners.
  due_at BIGINT NOT NULL,
  id CHAR(36) CHARSET ascii NOT NULL,
  -- -1 for an event of no link.
  shard INT NOT NULL,
  -- JSON: see OutboxEntry.
  entry MEDIUMBLOB NOT NULL,
  PRIMARY KEY (due_at, id)
);

-- How far each shard's change log has been turned into deliveries.
CREATE TABLE IF NOT EXISTS webhook_position (
  shard INT NOT NULL PRIMARY KEY,
  pos BIGINT NOT NULL DEFAULT 0
);

-- The click that link.first_clicked told of, for the links of workspaces that take that event.
CREATE TABLE IF NOT EXISTS webhook_first_click (
  domain_id INT NOT NULL,
  code VARBINARY(760) NOT NULL,
  shard INT NOT NULL,
  click_id BINARY(16) NOT NULL,
  PRIMARY KEY (domain_id, code)
);
