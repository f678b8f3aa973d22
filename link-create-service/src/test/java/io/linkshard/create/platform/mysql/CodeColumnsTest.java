package io.linkshard.create.platform.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.common.code.ShortCode;
import io.linkshard.create.TestDatabase;
import java.sql.SQLException;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

class CodeColumnsTest {

    @Test
    void aNarrowTableTakesTheLongestCodeAfterwards() throws SQLException {
        try (var connection = TestDatabase.bean(Servers.class).main().connect(Duration.ZERO)) {
            JdbcTemplate jdbc = new JdbcTemplate(new SingleConnectionDataSource(connection, true));
            jdbc.execute(
                    "CREATE TABLE narrow_0 (code VARBINARY(256) PRIMARY KEY, subject VARBINARY(300), KEY (subject))");
            try {
                CodeColumns.widenExisting(jdbc);

                String longest = "🎉".repeat(ShortCode.MAX_LENGTH);
                jdbc.update("INSERT INTO narrow_0 VALUES (?, ?), ('a', NULL)", longest, "1073741824:" + longest);
                assertThat(jdbc.queryForList("SELECT LENGTH(code) FROM narrow_0", Integer.class))
                        .containsExactlyInAnyOrder(1, ShortCode.MAX_BYTES);
            } finally {
                jdbc.execute("DROP TABLE narrow_0");
            }
        }
    }
}
