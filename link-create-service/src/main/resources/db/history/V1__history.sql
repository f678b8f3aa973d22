CREATE TABLE IF NOT EXISTS link_history_${shard} (
  domain_id INT NOT NULL,
  code VARBINARY(256) NOT NULL,
  version BIGINT NOT NULL,
  url TEXT CHARSET ascii NOT NULL,
  title VARCHAR(512),
  external_id VARCHAR(255),
  tags TEXT,
  extras MEDIUMTEXT,
  PRIMARY KEY (domain_id, code)
) CHARSET utf8mb4 COLLATE utf8mb4_bin;
