package io.linkshard.create.link.code;

import static java.util.Objects.requireNonNull;

import io.linkshard.create.platform.mysql.Servers;
import java.util.HashMap;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Hands out pool numbers from blocks of a MySQL counter, one counter a length. A block unused at exit is just skipped. */
@Component
public final class CodePool {
    private static final int BLOCK = 1_000;

    private final Servers servers;
    private final Map<Integer, Long> next = new HashMap<>();
    private final Map<Integer, Long> end = new HashMap<>();

    CodePool(Servers servers) {
        this.servers = servers;
    }

    /** The first of {@code count} consecutive numbers that nobody else will get. */
    public long reserve(int length, int count) {
        return servers.main().transaction(jdbc -> {
            jdbc.update("UPDATE code_pool SET next_number = next_number + ? WHERE code_length = ?", count, length);
            return requireNonNull(jdbc.queryForObject(
                            "SELECT next_number FROM code_pool WHERE code_length = ?", Long.class, length))
                    - count;
        });
    }

    synchronized long take(int length) {
        long number = next.getOrDefault(length, 0L);
        if (number == end.getOrDefault(length, 0L)) {
            number = reserve(length, BLOCK);
            end.put(length, number + BLOCK);
        }
        next.put(length, number + 1);
        return number;
    }
}
