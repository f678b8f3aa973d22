-- Each conversion lies with its link, so that lists and reports can join the two, and moves with the link's shard.
CREATE TABLE IF NOT EXISTS conversion (
  domain_id INT NOT NULL,
  code VARBINARY(760) NOT NULL,
  -- A keyed digest of the sender's id, as in conversion_receipt.
  id_digest BINARY(16) NOT NULL,
  shard INT NOT NULL,
  workspace_id BIGINT NOT NULL,
  -- The sender's id; null once it has been erased.
  sent_id VARCHAR(255),
  name VARCHAR(100) NOT NULL,
  amount DECIMAL(23, 8),
  currency CHAR(3) CHARSET ascii,
  converted_at BIGINT NOT NULL,
  import_id BIGINT,
  -- The rest is its click's, as in click_N. Without a click, the group and tags are the link's and the values empty.
  click_id BINARY(16),
  group_id BIGINT NOT NULL,
  tags TEXT,
  country VARCHAR(255) NOT NULL,
  city VARCHAR(255) NOT NULL,
  referrer VARCHAR(255) NOT NULL,
  browser VARCHAR(255) NOT NULL,
  os VARCHAR(255) NOT NULL,
  device VARCHAR(255) NOT NULL,
  language VARCHAR(255) NOT NULL,
  utm_source VARCHAR(255) NOT NULL,
  utm_medium VARCHAR(255) NOT NULL,
  utm_campaign VARCHAR(255) NOT NULL,
  utm_term VARCHAR(255) NOT NULL,
  utm_content VARCHAR(255) NOT NULL,
  `trigger` VARCHAR(255) NOT NULL,
  variant VARCHAR(8192) NOT NULL,
  PRIMARY KEY (domain_id, code, id_digest),
  KEY by_time (workspace_id, converted_at, id_digest),
  KEY by_shard (workspace_id, shard)
) CHARSET utf8mb4 COLLATE utf8mb4_bin;
