-- Changes whenever a webhook does. Every instance reads this row anyway, so none has to poll the next table.
ALTER TABLE installation ADD COLUMN webhook_version BIGINT NOT NULL DEFAULT 0;

CREATE TABLE IF NOT EXISTS webhook (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  workspace_id BIGINT NOT NULL,
  url VARCHAR(2048) CHARSET ascii NOT NULL,
  -- JSON: each type of event that it takes, and since when.
  events VARCHAR(1024) CHARSET ascii NOT NULL,
  group_id BIGINT,
  -- Shown once the group has been deleted.
  group_name VARCHAR(255),
  tag VARCHAR(64),
  batch_size INT NOT NULL,
  -- active, disabled, or gone after the receiver answered 410.
  status VARCHAR(10) CHARSET ascii NOT NULL,
  secret VARCHAR(64) CHARSET ascii NOT NULL,
  old_secret VARCHAR(64) CHARSET ascii,
  old_secret_until BIGINT,
  -- Rounds of requests in a row of which none succeeded, and when the receiver may next be called.
  failures INT NOT NULL DEFAULT 0,
  paused_until BIGINT NOT NULL DEFAULT 0,
  -- Deliveries that were given up by this time are to be sent again.
  resend_until BIGINT,
  created_at BIGINT NOT NULL,
  -- The row stays until its deliveries have been removed.
  deleted_at BIGINT,
  KEY by_workspace (workspace_id)
) CHARSET utf8mb4 COLLATE utf8mb4_bin;

-- One request to a receiver: the queue while it is pending, and the log afterwards.
CREATE TABLE IF NOT EXISTS webhook_delivery (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  webhook_id BIGINT NOT NULL,
  message_id VARCHAR(40) CHARSET ascii NOT NULL,
  type VARCHAR(40) CHARSET ascii NOT NULL,
  events INT NOT NULL,
  body MEDIUMBLOB NOT NULL,
  -- pending, delivered or failed.
  state VARCHAR(10) CHARSET ascii NOT NULL,
  -- While it is pending, when it may next be taken. Afterwards, when it ended.
  due_at BIGINT NOT NULL,
  give_up_at BIGINT NOT NULL,
  created_at BIGINT NOT NULL,
  attempts INT NOT NULL DEFAULT 0,
  -- JSON: the last attempt, with the receiver's answer.
  last_attempt TEXT,
  KEY by_due (webhook_id, state, due_at),
  KEY by_state (webhook_id, state, id, events, give_up_at)
) CHARSET utf8mb4;
