-- The failure as a code and arguments, for other languages. MySQL has no ADD COLUMN IF NOT EXISTS.
SET @statement = IF(
  EXISTS (SELECT 1 FROM information_schema.columns
          WHERE table_schema = DATABASE() AND table_name = 'bulk_edit' AND column_name = 'encoded_failure'),
  'DO 0',
  'ALTER TABLE bulk_edit ADD COLUMN encoded_failure MEDIUMTEXT');
PREPARE add_column FROM @statement;
EXECUTE add_column;
DEALLOCATE PREPARE add_column;
