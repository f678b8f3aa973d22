-- A digest of each click that was imported into one of this server's shards. The click log cannot tell a repeat, since
-- retention empties it. A server that takes over shards starts as a full copy, and so has their rows.
CREATE TABLE IF NOT EXISTS click_import (
  digest BINARY(16) NOT NULL PRIMARY KEY
);
