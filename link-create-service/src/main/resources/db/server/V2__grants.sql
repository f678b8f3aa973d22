-- The visits lately granted to this server's links, so that a retry spends nothing more.
CREATE TABLE IF NOT EXISTS visit_grant (
  id BINARY(16) NOT NULL PRIMARY KEY,
  forget_at BIGINT NOT NULL,
  KEY by_age (forget_at)
);

CREATE TABLE IF NOT EXISTS password_attempt (
  domain_id INT NOT NULL,
  code VARBINARY(256) NOT NULL,
  -- A keyed hash of the visitor's address.
  visitor BINARY(8) NOT NULL,
  attempts INT NOT NULL,
  forget_at BIGINT NOT NULL,
  PRIMARY KEY (domain_id, code, visitor),
  KEY by_age (forget_at)
);
