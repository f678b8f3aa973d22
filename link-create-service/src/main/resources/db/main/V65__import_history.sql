-- What became of the clicks that follow an import's links. The rest of those that it has passed were skipped.
SET @statement = IF(
  EXISTS (SELECT 1 FROM information_schema.columns
          WHERE table_schema = DATABASE() AND table_name = 'import_job' AND column_name = 'clicks_added'),
  'DO 0',
  'ALTER TABLE import_job ADD COLUMN clicks_added INT NOT NULL DEFAULT 0, ADD COLUMN clicks_existing INT NOT NULL DEFAULT 0');
PREPARE add_column FROM @statement;
EXECUTE add_column;
DEALLOCATE PREPARE add_column;
