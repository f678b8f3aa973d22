package io.linkshard.bench;

import io.linkshard.common.click.ClickEvent;
import io.linkshard.local.server.MySqlAddress;
import io.linkshard.system.TestStack;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Plain batched inserts: each click as one row of one table that is keyed and indexed like {@code click_N}, 1,000 rows
 * a statement and commit, over as many connections as the consumer has threads. The clicks are in memory beforehand.
 */
final class AnalyticsBaseline {
    private static final int CONNECTIONS = 2;
    private static final int BATCH = 1000;

    private final MySqlAddress database;

    AnalyticsBaseline(TestStack stack) {
        database = stack.sql().address();
        stack.sql().update("""
                CREATE TABLE plain_click (
                  id BINARY(16) PRIMARY KEY, domain_id INT, code VARBINARY(256), workspace_id BIGINT, group_id BIGINT,
                  referrer VARCHAR(512), user_agent VARCHAR(512), lang VARCHAR(35), country CHAR(2),
                  address VARCHAR(45), visitor CHAR(16), KEY by_link (domain_id, code, id))""");
    }

    /** Returns the seconds that it took. */
    double insert(List<ClickEvent> clicks) throws InterruptedException, ExecutionException {
        AtomicInteger next = new AtomicInteger();
        long began = System.nanoTime();
        BenchLinks.inParallel(Collections.nCopies(CONNECTIONS, clicks), all -> insertFrom(all, next));
        return Bench.secondsSince(began);
    }

    private boolean insertFrom(List<ClickEvent> clicks, AtomicInteger next) {
        String url = database.url() + "&rewriteBatchedStatements=true";
        try (Connection connection = DriverManager.getConnection(url, database.username(), database.password());
                PreparedStatement insert =
                        connection.prepareStatement("INSERT INTO plain_click VALUES (?,?,?,?,?,?,?,?,?,?,?)")) {
            for (int from = next.getAndAdd(BATCH); from < clicks.size(); from = next.getAndAdd(BATCH)) {
                for (ClickEvent click : clicks.subList(from, Math.min(clicks.size(), from + BATCH))) {
                    insert.setBytes(1, HexFormat.of().parseHex(click.id()));
                    insert.setInt(2, click.domain());
                    insert.setString(3, click.code());
                    insert.setLong(4, click.workspace());
                    insert.setLong(5, click.group());
                    insert.setString(6, click.referrer());
                    insert.setString(7, click.userAgent());
                    insert.setString(8, click.language());
                    insert.setString(9, click.country());
                    insert.setString(10, click.address());
                    insert.setString(11, click.visitor());
                    insert.addBatch();
                }
                insert.executeBatch();
            }
            return true;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
