-- Messages as a code and arguments, beside their English text. MySQL has no ADD COLUMN IF NOT EXISTS.
SET @statement = IF(
  EXISTS (SELECT 1 FROM information_schema.columns
          WHERE table_schema = DATABASE() AND table_name = 'import_job' AND column_name = 'encoded_failure'),
  'DO 0',
  'ALTER TABLE import_job ADD COLUMN encoded_failure TEXT');
PREPARE add_column FROM @statement;
EXECUTE add_column;
DEALLOCATE PREPARE add_column;

-- Invisible, because older instances insert into this table without naming its columns.
SET @statement = IF(
  EXISTS (SELECT 1 FROM information_schema.columns
          WHERE table_schema = DATABASE() AND table_name = 'import_error' AND column_name = 'encoded_message'),
  'DO 0',
  'ALTER TABLE import_error ADD COLUMN encoded_message TEXT INVISIBLE');
PREPARE add_column FROM @statement;
EXECUTE add_column;
DEALLOCATE PREPARE add_column;
