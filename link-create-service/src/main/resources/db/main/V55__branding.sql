ALTER TABLE link_group ADD COLUMN alphabet VARCHAR(10);

-- Apart from short_domain, because the default domain has these too and has no row there.
CREATE TABLE IF NOT EXISTS domain_option (
  domain_id INT NOT NULL PRIMARY KEY,
  ignore_case BOOLEAN NOT NULL DEFAULT FALSE,
  apple_app_site_association MEDIUMTEXT,
  asset_links MEDIUMTEXT
) CHARSET utf8mb4;

-- What QR codes show in their middle.
CREATE TABLE IF NOT EXISTS workspace_logo (
  workspace_id BIGINT NOT NULL PRIMARY KEY,
  png MEDIUMBLOB NOT NULL
);
