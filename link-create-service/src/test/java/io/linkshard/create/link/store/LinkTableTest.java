package io.linkshard.create.link.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.TestDatabase;
import io.linkshard.create.platform.mysql.ShardTable;
import io.linkshard.create.platform.mysql.Transactions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;

/** What the two routes to {@code link_N}, the mapper's and plain JDBC, must agree on. */
class LinkTableTest {
    @Test
    void selectingEverythingGivesTheColumnsOfARowInTheirOrder() {
        List<String> columns = List.of(TestDatabase.jdbc()
                .queryForRowSet("SELECT * FROM link_0 LIMIT 0")
                .getMetaData()
                .getColumnNames());

        assertThat(String.join(", ", columns))
                .as("A new column must be INVISIBLE, or look-ups across shards fail while some have it")
                .isEqualTo(LinkColumns.NAMES);
    }

    @Test
    void theMapperAndPlainStatementsShareAShardsTransaction() {
        LinkRow row = new LinkRow();
        row.code = "undone" + TestDatabase.newId();
        row.requestId = new byte[16];
        LinkKey key = row.key();

        assertThatThrownBy(() -> TestDatabase.bean(Transactions.class).onShard(key.shard(), jdbc -> {
                    jdbc.update("INSERT INTO " + ShardTable.LINK_UNDO.of(key) + " VALUES (0, 0, ?, 1)", row.code);
                    TestDatabase.bean(LinkMapper.class).insert(row);
                    assertThat(rows(jdbc, key)).containsExactly(1, 1);
                    throw new IllegalStateException("given up");
                }))
                .hasMessage("given up");

        assertThat(rows(TestDatabase.jdbc(), key)).containsExactly(0, 0);
    }

    private static List<Integer> rows(JdbcTemplate jdbc, LinkKey key) {
        return List.of(ShardTable.LINK, ShardTable.LINK_UNDO).stream()
                .map(table -> jdbc.queryForObject(
                        "SELECT COUNT(*) FROM " + table.of(key) + " WHERE code = ?",
                        Integer.class,
                        key.code().value()))
                .toList();
    }
}
