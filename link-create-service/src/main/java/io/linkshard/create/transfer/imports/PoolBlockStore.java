package io.linkshard.create.transfer.imports;

import io.linkshard.create.link.code.CodePool;
import io.linkshard.create.platform.mysql.Servers;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** Gives each row of an import a pool number of its own, and the same one whenever the row comes again. */
@Component
final class PoolBlockStore {
    private static final int ROWS = 1_000;

    private final Servers servers;
    private final CodePool pool;

    private record Block(int index, int length) {}

    interface Numbers {
        long of(int row, int codeLength);
    }

    PoolBlockStore(Servers servers, CodePool pool) {
        this.servers = servers;
        this.pool = pool;
    }

    /** For one thread. */
    Numbers numbers(Import job) {
        Map<Block, Long> firsts = new HashMap<>();
        return (row, length) ->
                firsts.computeIfAbsent(new Block(row / ROWS, length), block -> first(job, block)) + row % ROWS;
    }

    private long first(Import job, Block block) {
        JdbcTemplate jdbc = servers.main().jdbc();
        byte[] seed = job.seed().bytes();
        Supplier<List<Long>> stored = () -> jdbc.query(
                "SELECT first_number FROM import_pool_block WHERE seed = ? AND block = ? AND code_length = ?",
                (row, n) -> row.getLong(1),
                seed,
                block.index(),
                block.length());
        return stored.get().stream().findAny().orElseGet(() -> {
            long first = pool.reserve(block.length(), Math.min(ROWS, job.rows() - block.index() * ROWS));
            jdbc.update(
                    "INSERT IGNORE INTO import_pool_block VALUES (?, ?, ?, ?)",
                    seed,
                    block.index(),
                    block.length(),
                    first);
            return stored.get().get(0);
        });
    }
}
