-- One row for each id that a workspace has sent, so that a conversion counts once whichever link a repeat names.
CREATE TABLE IF NOT EXISTS conversion_receipt (
  workspace_id BIGINT NOT NULL,
  id_digest BINARY(16) NOT NULL,
  -- Its link, once the conversion is stored there.
  domain_id INT,
  code VARBINARY(760),
  -- JSON: the conversion as it came, and when to look for its click again. Both are null once it is attributed for good.
  pending MEDIUMTEXT,
  review_at BIGINT,
  PRIMARY KEY (workspace_id, id_digest),
  KEY by_review (review_at)
) CHARSET utf8mb4 COLLATE utf8mb4_bin;

ALTER TABLE api_key ADD COLUMN key_scope VARCHAR(20);
