package io.linkshard.create.platform.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.create.TestDatabase;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MultiRowInsertTest {
    @Test
    void everyValueIsStoredAsItWasGivenInAnySqlMode() {
        Random random = new Random(1);
        List<String> pieces = List.of(
                "'", "\\", "\"", "\0", "\n", "?", "{d '2020'}", "-- ", "/*", ")", ";", "é", "😀", "a", " ", "%");
        List<String> texts = Stream.generate(() -> random.ints(random.nextInt(6), 0, pieces.size())
                        .mapToObj(pieces::get)
                        .collect(joining()))
                .limit(8000)
                .toList();
        for (String mode : List.of("", "NO_BACKSLASH_ESCAPES,ANSI_QUOTES")) {
            List<String> stored = TestDatabase.bean(Servers.class).main().transaction(jdbc -> {
                jdbc.execute(
                        "CREATE TEMPORARY TABLE given (id INT PRIMARY KEY, words TEXT CHARSET utf8mb4, bytes BLOB, flag BOOLEAN, nothing BIGINT)");
                jdbc.update("SET sql_mode = ?", mode);
                try {
                    MultiRowInsert insert = new MultiRowInsert(jdbc, "INSERT INTO given", "");
                    for (int i = 0; i < texts.size(); i++) {
                        insert.add(i, texts.get(i), texts.get(i).getBytes(UTF_8), true, null);
                    }
                    insert.flush();
                    return jdbc.queryForList(
                            "SELECT words FROM given WHERE CAST(words AS BINARY) = bytes AND flag AND nothing IS NULL ORDER BY id",
                            String.class);
                } finally {
                    jdbc.execute("SET sql_mode = DEFAULT");
                    jdbc.execute("DROP TEMPORARY TABLE given");
                }
            });
            assertThat(stored).isEqualTo(texts);
        }
    }
}
