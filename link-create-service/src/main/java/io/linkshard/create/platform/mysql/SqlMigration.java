package io.linkshard.create.platform.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import org.flywaydb.core.api.MigrationVersion;
import org.flywaydb.core.api.migration.Context;
import org.flywaydb.core.api.migration.JavaMigration;
import org.springframework.core.io.Resource;

/**
 * An SQL file that is run once for each of a server's shards, with the number in place of {@code ${shard}}. MySQL
 * cannot roll DDL back, so each statement must be safe to run again after a crash. It has no {@code ADD COLUMN IF NOT
 * EXISTS}, so a column that is there already is no error.
 */
final class SqlMigration implements JavaMigration {
    private static final Pattern FILE_NAME = Pattern.compile("V(\\d+)__(\\w+)\\.sql");

    private static final int DUPLICATE_COLUMN = 1060;

    private final String version;
    private final String description;
    private final String sql;
    private final List<Integer> shards;

    SqlMigration(Resource file, List<Integer> shards) throws IOException {
        Matcher name = FILE_NAME.matcher(String.valueOf(file.getFilename()));
        if (!name.matches()) {
            throw new IllegalStateException(file + " is not named like V1__name.sql");
        }
        version = name.group(1);
        description = name.group(2).replace('_', ' ');
        sql = file.getContentAsString(UTF_8).replaceAll("(?m)^\\s*--.*\\R", "").replace("\r", "");
        this.shards = shards;
    }

    @Override
    public MigrationVersion getVersion() {
        return MigrationVersion.fromVersion(version);
    }

    @Override
    public String getDescription() {
        return description;
    }

    @Override
    public Integer getChecksum() {
        CRC32 checksum = new CRC32();
        checksum.update(sql.getBytes(UTF_8));
        return (int) checksum.getValue();
    }

    @Override
    public boolean canExecuteInTransaction() {
        return false;
    }

    @Override
    public void migrate(Context context) throws SQLException {
        try (Statement statement = context.getConnection().createStatement()) {
            for (String template : CodeColumns.widen(sql).strip().split(";\\s*(\n|$)")) {
                if (!template.contains("${shard}")) {
                    execute(statement, template);
                    continue;
                }
                for (int shard : shards) {
                    execute(statement, template.replace("${shard}", Integer.toString(shard)));
                }
            }
        }
    }

    private static void execute(Statement statement, String sql) throws SQLException {
        try {
            statement.execute(sql);
        } catch (SQLException e) {
            if (e.getErrorCode() != DUPLICATE_COLUMN || !sql.startsWith("ALTER TABLE")) {
                throw e;
            }
        }
    }
}
