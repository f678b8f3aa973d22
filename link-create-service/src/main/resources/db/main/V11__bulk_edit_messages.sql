-- The failure as a code and arguments, for other languages.
ALTER TABLE bulk_edit ADD COLUMN encoded_failure MEDIUMTEXT;
