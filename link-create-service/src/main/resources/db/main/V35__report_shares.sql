-- A report that anybody with its address may read. It is of one link, group, tag or import. Revoking deletes the row.
CREATE TABLE IF NOT EXISTS report_share (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  workspace_id BIGINT NOT NULL,
  -- Not hashed, so that the address can be copied again. It opens nothing that a reader of this database lacks.
  token CHAR(32) CHARSET ascii NOT NULL UNIQUE,
  name VARCHAR(512),
  domain_id INT,
  code VARBINARY(760),
  -- By id, so that the share follows a renamed group, and never a new one that takes the name.
  group_id BIGINT,
  tag VARCHAR(64),
  import_id BIGINT,
  password_hash VARCHAR(255),
  expires_at BIGINT,
  created_by BIGINT NOT NULL,
  created_at BIGINT NOT NULL,
  KEY by_workspace (workspace_id, id)
) CHARSET utf8mb4 COLLATE utf8mb4_bin;
