-- What people filter and count by, in columns. MySQL adds them without touching a row. Release 0.1.0 reads and writes
-- only the first four columns, so packed stays. The job click-columns fills in that release's rows, and builds the index
-- by_workspace beside traffic.
-- The columns are invisible because that release inserts four values without naming their columns.
ALTER TABLE click_${shard}
  -- 0 while the row's columns are not filled in.
  ADD COLUMN workspace_id BIGINT NOT NULL DEFAULT 0 INVISIBLE,
  -- The link's group and tags at the time of the visit. Tags are a JSON array, or null for none.
  ADD COLUMN group_id BIGINT NOT NULL DEFAULT 0 INVISIBLE,
  ADD COLUMN tags TEXT CHARSET utf8mb4 COLLATE utf8mb4_bin INVISIBLE,
  ADD COLUMN kind ENUM('click', 'bot', 'late') INVISIBLE,
  ADD COLUMN visitor INT NOT NULL DEFAULT 0 INVISIBLE,
  -- The shard whose rows of click_rollup and click_usage count the visit, or -1 if that is not known.
  ADD COLUMN home_shard TINYINT NOT NULL DEFAULT -1 INVISIBLE,
  -- Whether the visit has been given another kind since it was counted.
  ADD COLUMN moved BOOLEAN NOT NULL DEFAULT FALSE INVISIBLE,
  -- From here on, a missing value is the empty string.
  ADD COLUMN network VARCHAR(45) CHARSET utf8mb4 COLLATE utf8mb4_bin NOT NULL DEFAULT '' INVISIBLE,
  ADD COLUMN reason VARCHAR(255) CHARSET utf8mb4 COLLATE utf8mb4_bin NOT NULL DEFAULT '' INVISIBLE,
  ADD COLUMN country VARCHAR(255) CHARSET utf8mb4 COLLATE utf8mb4_bin NOT NULL DEFAULT '' INVISIBLE,
  ADD COLUMN city VARCHAR(255) CHARSET utf8mb4 COLLATE utf8mb4_bin NOT NULL DEFAULT '' INVISIBLE,
  ADD COLUMN referrer VARCHAR(255) CHARSET utf8mb4 COLLATE utf8mb4_bin NOT NULL DEFAULT '' INVISIBLE,
  ADD COLUMN browser VARCHAR(255) CHARSET utf8mb4 COLLATE utf8mb4_bin NOT NULL DEFAULT '' INVISIBLE,
  ADD COLUMN os VARCHAR(255) CHARSET utf8mb4 COLLATE utf8mb4_bin NOT NULL DEFAULT '' INVISIBLE,
  ADD COLUMN device VARCHAR(255) CHARSET utf8mb4 COLLATE utf8mb4_bin NOT NULL DEFAULT '' INVISIBLE,
  ADD COLUMN language VARCHAR(255) CHARSET utf8mb4 COLLATE utf8mb4_bin NOT NULL DEFAULT '' INVISIBLE,
  ADD COLUMN utm_source VARCHAR(255) CHARSET utf8mb4 COLLATE utf8mb4_bin NOT NULL DEFAULT '' INVISIBLE,
  ADD COLUMN utm_medium VARCHAR(255) CHARSET utf8mb4 COLLATE utf8mb4_bin NOT NULL DEFAULT '' INVISIBLE,
  ADD COLUMN utm_campaign VARCHAR(255) CHARSET utf8mb4 COLLATE utf8mb4_bin NOT NULL DEFAULT '' INVISIBLE,
  ADD COLUMN utm_term VARCHAR(255) CHARSET utf8mb4 COLLATE utf8mb4_bin NOT NULL DEFAULT '' INVISIBLE,
  ADD COLUMN utm_content VARCHAR(255) CHARSET utf8mb4 COLLATE utf8mb4_bin NOT NULL DEFAULT '' INVISIBLE,
  ADD COLUMN `trigger` VARCHAR(255) CHARSET utf8mb4 COLLATE utf8mb4_bin NOT NULL DEFAULT '' INVISIBLE,
  ADD COLUMN variant VARCHAR(8192) CHARSET utf8mb4 COLLATE utf8mb4_bin NOT NULL DEFAULT '' INVISIBLE;
