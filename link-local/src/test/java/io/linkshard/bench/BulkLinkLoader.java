package io.linkshard.bench;

import io.linkshard.common.code.Shards;
import io.linkshard.common.code.ShortCode;
import io.linkshard.system.TestSql;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Millions of links written straight to their tables, as copies of a real one with other codes, URLs and times. They go
 * in one table at a time, which is quick, and in no order of code, so that pages fill as they do in use.
 */
final class BulkLinkLoader {
    static final long AGE_MILLIS = 1_000_000_000L;

    private static final String DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    private static final Set<String> VARIED = Set.of("code", "url", "url_digest", "created_at");
    private static final int ROWS_A_STATEMENT = 20_000;

    private final TestSql sql;
    private final String copied;
    private final Random random = new Random(1);
    private long made;

    BulkLinkLoader(TestSql sql, String model) {
        this.sql = sql;
        sql.update("CREATE TABLE model SELECT * FROM link_" + new ShortCode(model).shard() + " WHERE code = ?", model);
        copied = sql.rows("SELECT * FROM model").get(0).keySet().stream()
                .filter(column -> !VARIED.contains(column))
                .collect(Collectors.joining(", "));
    }

    /** Adds the links, and returns the codes of some of them. */
    List<String> add(int count, int sample) throws InterruptedException, ExecutionException {
        List<StringBuilder> shards =
                Stream.generate(StringBuilder::new).limit(Shards.COUNT).toList();
        List<String> some = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            ShortCode code = code();
            shards.get(code.shard()).append(code.value());
            if (i < sample) {
                some.add(code.value());
            }
        }
        long age = made;
        made += count;
        // Two tables at a time fit the buffer pool.
        BenchLinks.inParallel(List.of(0, 1), half -> {
            for (int shard = half; shard < Shards.COUNT; shard += 2) {
                insert(shard, shards.get(shard), age);
            }
            return half;
        });
        return some;
    }

    /** Six digits as by default. The few that clash are passed over. */
    private ShortCode code() {
        while (true) {
            char[] digits = new char[6];
            for (int i = 0; i < digits.length; i++) {
                digits[i] = DIGITS.charAt(random.nextInt(DIGITS.length()));
            }
            ShortCode code = ShortCode.parseOrNull(new String(digits));
            if (code != null) {
                return code;
            }
        }
    }

    private void insert(int shard, CharSequence codes, long earlier) {
        int count = codes.length() / 6;
        for (int from = 0; from < count; from += ROWS_A_STATEMENT) {
            List<String> quoted = new ArrayList<>();
            for (int i = from; i < Math.min(count, from + ROWS_A_STATEMENT); i++) {
                quoted.add("\"" + codes.subSequence(6 * i, 6 * i + 6) + "\"");
            }
            long after = earlier + (long) from * Shards.COUNT + shard - AGE_MILLIS;
            sql.update(
                    "INSERT IGNORE INTO link_" + shard + " (code, url, url_digest, created_at, " + copied + ")"
                            + " SELECT fresh, CONCAT(url, fresh), CAST(CONV(LEFT(MD5(fresh), 16), 16, 10) AS SIGNED),"
                            + " created_at + ? + n * ?, " + copied + " FROM model, JSON_TABLE(?, '$[*]'"
                            + " COLUMNS (n FOR ORDINALITY, fresh VARCHAR(6) PATH '$')) AS codes",
                    after,
                    Shards.COUNT,
                    quoted.toString());
        }
    }
}
