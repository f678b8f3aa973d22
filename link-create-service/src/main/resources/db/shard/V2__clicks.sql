-- Single visits. An id begins with its time, so new rows are appended and old ones leave from the front.
CREATE TABLE IF NOT EXISTS click_${shard} (
  id BINARY(16) NOT NULL PRIMARY KEY,
  domain_id INT NOT NULL,
  code VARBINARY(256) NOT NULL,
  -- The visit, packed: see Visit.
  packed BLOB NOT NULL,
  KEY by_link (domain_id, code, id)
);

-- Each link's statistics, packed: see TallyTable.
CREATE TABLE IF NOT EXISTS click_tally_${shard} (
  -- The domain's id, a colon and the code.
  subject VARBINARY(300) NOT NULL,
  -- The row's length and start in quarter-hours: 96 for a day in UTC, or 1. Span 0 lists a day's visits not yet summed.
  span TINYINT NOT NULL,
  first_quarter INT NOT NULL,
  packed MEDIUMBLOB NOT NULL,
  PRIMARY KEY (subject, span, first_quarter)
);
