CREATE TABLE IF NOT EXISTS link_group (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  workspace_id BIGINT NOT NULL,
  -- Null once deleted. The row stays, because links and statistics carry its id.
  name VARCHAR(100),
  domain_id INT,
  strategy VARCHAR(10),
  code_length INT,
  created_at BIGINT NOT NULL,
  UNIQUE KEY by_name (workspace_id, name)
) CHARSET utf8mb4 COLLATE utf8mb4_bin;

-- The default domain has id 0 and no row: its host comes from the base URL.
CREATE TABLE IF NOT EXISTS short_domain (
  id INT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  host VARCHAR(260) CHARSET ascii NOT NULL UNIQUE,
  url_scheme VARCHAR(5) NOT NULL,
  root_url TEXT,
  not_found_url TEXT,
  retired BOOLEAN NOT NULL DEFAULT FALSE,
  created_at BIGINT NOT NULL
);

CREATE TABLE IF NOT EXISTS domain_grant (
  domain_id INT NOT NULL,
  workspace_id BIGINT NOT NULL,
  PRIMARY KEY (domain_id, workspace_id)
);

CREATE TABLE IF NOT EXISTS blocked_host (
  host VARCHAR(255) CHARSET ascii COLLATE ascii_bin NOT NULL PRIMARY KEY,
  reason VARCHAR(500),
  created_at BIGINT NOT NULL
) CHARSET utf8mb4;

CREATE TABLE IF NOT EXISTS allowed_host LIKE blocked_host;

-- For the administrators' list. What visitors get follows the flag in the link's own row.
CREATE TABLE IF NOT EXISTS banned_link (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  domain_id INT NOT NULL,
  code VARBINARY(256) NOT NULL,
  reason VARCHAR(500),
  created_at BIGINT NOT NULL,
  UNIQUE KEY by_link (domain_id, code)
) CHARSET utf8mb4;
