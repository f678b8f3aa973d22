-- The links that each bulk edit changed. A row is written in the transaction of its edit, whose old values are in
-- link_change under this version.
CREATE TABLE IF NOT EXISTS link_undo_${shard} (
  bulk_edit_id BIGINT NOT NULL,
  domain_id INT NOT NULL,
  code VARBINARY(256) NOT NULL,
  version BIGINT NOT NULL,
  PRIMARY KEY (bulk_edit_id, domain_id, code)
);
