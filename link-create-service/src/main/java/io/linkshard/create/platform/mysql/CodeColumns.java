package io.linkshard.create.platform.mysql;

import io.linkshard.common.code.ShortCode;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * Gives every column that holds a code room for {@link ShortCode#MAX_BYTES}. The first migrations say 256 bytes. A new
 * database gets its tables wide at once, which saves some 500 statements, and an older one has them altered.
 */
final class CodeColumns {

    private static final String CODE = "VARBINARY(" + ShortCode.MAX_BYTES + ")";

    /** A code behind its domain's id. */
    private static final String SUBJECT = "VARBINARY(" + (ShortCode.MAX_BYTES + 40) + ")";

    private static final int LOCK_WAIT_TIMEOUT = 1205;
    private static final Duration PAUSE = Duration.ofSeconds(3);
    private static final Logger log = LoggerFactory.getLogger(CodeColumns.class);

    private CodeColumns() {}

    static String widen(String statement) {
        return statement
                .replace(" code VARBINARY(256)", " code " + CODE)
                .replace(" subject VARBINARY(300)", " subject " + SUBJECT);
    }

    /**
     * A length takes two bytes both before and after, so MySQL changes only its dictionary and rewrites no row. It still
     * needs each table to itself for a moment, and traffic queues behind that wait, so the wait is kept short.
     *
     * @param connection one connection, which is not used for traffic afterwards
     */
    static void widenExisting(JdbcTemplate connection) {
        List<String> statements = connection.query(
                """
                SELECT table_name, column_name, is_nullable FROM information_schema.columns
                WHERE table_schema = DATABASE() AND ((column_name = 'code' AND column_type = 'varbinary(256)')
                  OR (column_name = 'subject' AND column_type = 'varbinary(300)'))""",
                (row, n) -> "ALTER TABLE " + row.getString(1) + " MODIFY "
                        + (row.getString(2).equals("code") ? "code " + CODE : "subject " + SUBJECT)
                        + (row.getString(3).equals("YES") ? "" : " NOT NULL") + ", ALGORITHM=INPLACE, LOCK=NONE");
        connection.execute("SET SESSION lock_wait_timeout = 1");
        statements.forEach(statement -> alter(connection, statement));
    }

    private static void alter(JdbcTemplate connection, String statement) {
        while (true) {
            try {
                connection.execute(statement);
                return;
            } catch (DataAccessException e) {
                if (!(e.getMostSpecificCause() instanceof SQLException cause)
                        || cause.getErrorCode() != LOCK_WAIT_TIMEOUT) {
                    throw e;
                }
                log.info("Waiting for a long transaction to end, to run {}", statement);
                LockSupport.parkNanos(PAUSE.toNanos());
            }
        }
    }
}
