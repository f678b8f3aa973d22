package io.linkshard.create.platform.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.linkshard.create.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.jdbc.core.JdbcTemplate;

class BulkInsertTest {
    private static final String COLUMNS = "id, words, bytes, flag, nothing";

    @ParameterizedTest
    @CsvSource({"'', true", "'NO_BACKSLASH_ESCAPES,ANSI_QUOTES', true", "'', false"})
    void everyValueIsStoredAsItWasGiven(String mode, boolean localInfile) {
        Random random = new Random(Long.getLong("seed", 1));
        List<String> pieces =
                List.of("'", "\\", "\"", "\0", "\n", "\r", "\t", "N", "\\N", "NULL", "é", "😀", "\ufeff", " ", ",");
        List<String> texts = Stream.generate(() -> random.ints(random.nextInt(6), 0, pieces.size())
                        .mapToObj(pieces::get)
                        .collect(joining()))
                .limit(4000)
                .toList();
        List<Object[]> rows = new ArrayList<>();
        for (String text : texts) {
            byte[] bytes = ("??" + text).getBytes(UTF_8);
            bytes[0] = (byte) random.nextInt();
            bytes[1] = (byte) random.nextInt();
            rows.add(new Object[] {rows.size(), text, bytes, random.nextBoolean(), null});
        }

        withTable(jdbc -> {
            jdbc.update("SET sql_mode = ?", mode);
            jdbc.update("SET GLOBAL local_infile = " + localInfile);
            long before = loads(jdbc);
            BulkInsert bulk = new BulkInsert(jdbc);
            bulk.insert("given", COLUMNS, rows.subList(0, 3000));
            bulk.insert("given", COLUMNS, rows.subList(3000, 3999));
            bulk.insert("given", COLUMNS, rows.subList(3999, 4000));

            assertThat(loads(jdbc) - before).isEqualTo(localInfile ? 2 : 0);
            assertThat(jdbc.query("SELECT * FROM given ORDER BY id", (row, n) -> new Object[] {
                        row.getInt(1), row.getString(2), row.getBytes(3), row.getBoolean(4), row.getObject(5)
                    }))
                    .containsExactlyElementsOf(rows);
        });
    }

    @Test
    void aTakenKeyOrAValueThatDoesNotFitIsAnErrorThatQuotesNothing() {
        for (Object[] last : List.of(row(0, "private"), row(-1, "private".repeat(10)))) {
            withTable(jdbc -> {
                List<Object[]> rows = new ArrayList<>(plainRows());
                rows.add(last);

                assertThatThrownBy(() -> new BulkInsert(jdbc).insert("given", COLUMNS, rows))
                        .isInstanceOf(DataIntegrityViolationException.class)
                        .hasMessageNotContaining("private");
            });
        }
    }

    @Test
    void aTakenKeyIsAnErrorOnAServerThatKeepsNoWarnings() {
        withTable(jdbc -> {
            jdbc.execute("SET max_error_count = 0");
            new BulkInsert(jdbc).insert("given", COLUMNS, plainRows());

            assertThatThrownBy(() -> new BulkInsert(jdbc).insert("given", COLUMNS, plainRows()))
                    .isInstanceOf(DataIntegrityViolationException.class);
        });
    }

    @Test
    void theServerGetsNoFileBeforeOrAfterALoad(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("rows.tsv"), "-1\n");
        withTable(jdbc -> {
            String load = "LOAD DATA LOCAL INFILE '" + file + "' INTO TABLE given (id)";
            assertThatThrownBy(() -> jdbc.update(load)).isInstanceOf(DataAccessException.class);
            new BulkInsert(jdbc).insert("given", COLUMNS, plainRows());
            assertThatThrownBy(() -> jdbc.update(load)).isInstanceOf(DataAccessException.class);

            assertThat(jdbc.queryForObject("SELECT COUNT(*) FROM given", Integer.class))
                    .isEqualTo(BulkInsert.FEWEST_LOADED);
        });
    }

    private static List<Object[]> plainRows() {
        return IntStream.range(0, BulkInsert.FEWEST_LOADED)
                .mapToObj(id -> row(id, "plain"))
                .toList();
    }

    private static Object[] row(int id, String words) {
        return new Object[] {id, words, new byte[0], true, null};
    }

    private static long loads(JdbcTemplate jdbc) {
        return jdbc.queryForObject("SHOW SESSION STATUS LIKE 'Com_load'", (row, n) -> row.getLong(2));
    }

    private static void withTable(Consumer<JdbcTemplate> work) {
        TestDatabase.bean(Servers.class).main().transaction(jdbc -> {
            jdbc.execute(
                    "CREATE TEMPORARY TABLE given (id INT PRIMARY KEY, words VARCHAR(30) CHARSET utf8mb4, bytes BLOB, flag BOOLEAN, nothing BIGINT)");
            try {
                work.accept(jdbc);
                return true;
            } finally {
                jdbc.execute("SET GLOBAL local_infile = ON");
                jdbc.execute("SET sql_mode = DEFAULT, max_error_count = DEFAULT");
                jdbc.execute("DROP TEMPORARY TABLE given");
            }
        });
    }
}
