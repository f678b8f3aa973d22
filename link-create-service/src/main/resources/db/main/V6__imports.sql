-- Instances share nothing but MySQL, so files and results live here, in pieces, until they expire.

-- A file that waits for its columns to be confirmed in the console.
CREATE TABLE IF NOT EXISTS import_upload (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  workspace_id BIGINT NOT NULL,
  name VARCHAR(255),
  parts INT NOT NULL,
  expires_at BIGINT NOT NULL
) CHARSET utf8mb4;

CREATE TABLE IF NOT EXISTS import_upload_part (
  upload_id BIGINT NOT NULL,
  part INT NOT NULL,
  content MEDIUMBLOB NOT NULL,
  PRIMARY KEY (upload_id, part)
);

CREATE TABLE IF NOT EXISTS import_job (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  workspace_id BIGINT NOT NULL,
  -- storing, running, done, failed or cancelled.
  state VARCHAR(10) CHARSET ascii NOT NULL,
  name VARCHAR(255),
  -- A digest of the workspace, the rows and the options. Each link's request id follows from it.
  seed BINARY(16) NOT NULL,
  -- A digest of the Idempotency-Key.
  retry_key BINARY(32),
  dry_run BOOLEAN NOT NULL,
  -- JSON: how rows become links, and who asked.
  plan MEDIUMTEXT NOT NULL,
  origin TEXT NOT NULL,
  total_rows INT NOT NULL,
  -- The rows before this one have their results.
  next_row INT NOT NULL DEFAULT 0,
  created INT NOT NULL DEFAULT 0,
  existing INT NOT NULL DEFAULT 0,
  failed INT NOT NULL DEFAULT 0,
  cancel_asked BOOLEAN NOT NULL DEFAULT FALSE,
  -- Faults in a row, outages aside, and when to try again.
  faults INT NOT NULL DEFAULT 0,
  retry_at BIGINT NOT NULL DEFAULT 0,
  failure TEXT,
  created_at BIGINT NOT NULL,
  finished_at BIGINT,
  -- When its rows are to be erased; null while it runs and once they are gone.
  erase_at BIGINT,
  KEY by_workspace (workspace_id, id),
  KEY by_seed (seed),
  KEY by_retry_key (retry_key),
  KEY by_state (state),
  KEY by_erasure (erase_at)
) CHARSET utf8mb4;

-- Up to 1,000 rows and, once they are done, their results; both as deflated JSON.
CREATE TABLE IF NOT EXISTS import_batch (
  import_id BIGINT NOT NULL,
  first_row INT NOT NULL,
  content MEDIUMBLOB NOT NULL,
  results MEDIUMBLOB,
  PRIMARY KEY (import_id, first_row)
);

-- The first errors, for the import's status.
CREATE TABLE IF NOT EXISTS import_error (
  import_id BIGINT NOT NULL,
  sheet_row INT NOT NULL,
  message TEXT NOT NULL,
  PRIMARY KEY (import_id, sheet_row)
) CHARSET utf8mb4;

-- The codes that a dry run would have taken, so that it notices a file that names one twice.
CREATE TABLE IF NOT EXISTS import_trial (
  import_id BIGINT NOT NULL,
  key_digest BIGINT NOT NULL,
  url_digest BIGINT NOT NULL,
  item BIGINT NOT NULL,
  PRIMARY KEY (import_id, key_digest)
);

-- The pool numbers of 1,000 rows. Kept for good, so that the same file gets the same codes at any later time.
CREATE TABLE IF NOT EXISTS import_pool_block (
  seed BINARY(16) NOT NULL,
  block INT NOT NULL,
  code_length INT NOT NULL,
  first_number BIGINT NOT NULL,
  PRIMARY KEY (seed, block, code_length)
);
