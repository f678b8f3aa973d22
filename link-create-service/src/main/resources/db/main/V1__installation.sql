-- Every time in every table is in milliseconds since 1970, so that no server's time zone can shift it.

CREATE TABLE IF NOT EXISTS installation (
  id TINYINT NOT NULL PRIMARY KEY,
  -- Every key that instances must agree on is derived from this one.
  secret BINARY(32) NOT NULL,
  -- Rises at a restore, and voids every cache and log position.
  epoch BIGINT NOT NULL,
  directory_version BIGINT NOT NULL,
  -- Once set, a shard that is not where the settings say is an error, and is never made anew.
  placed BOOLEAN NOT NULL
);

CREATE TABLE IF NOT EXISTS code_pool (
  code_length INT NOT NULL PRIMARY KEY,
  next_number BIGINT NOT NULL
);

INSERT IGNORE INTO code_pool VALUES
  (4, 0), (5, 0), (6, 0), (7, 0), (8, 0), (9, 0), (10, 0), (11, 0), (12, 0),
  (13, 0), (14, 0), (15, 0), (16, 0), (17, 0), (18, 0), (19, 0), (20, 0);

CREATE TABLE IF NOT EXISTS shedlock (
  name VARCHAR(64) NOT NULL PRIMARY KEY,
  lock_until DATETIME(3) NOT NULL,
  locked_at DATETIME(3) NOT NULL,
  locked_by VARCHAR(255) NOT NULL
);

CREATE TABLE IF NOT EXISTS job_run (
  name VARCHAR(64) NOT NULL PRIMARY KEY,
  requested_at BIGINT,
  started_at BIGINT,
  succeeded_at BIGINT,
  failure VARCHAR(500)
) CHARSET utf8mb4;
