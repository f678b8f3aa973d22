package io.linkshard.create.link.code;

import static java.util.Objects.requireNonNull;

import io.linkshard.create.platform.mysql.Servers;
import org.springframework.stereotype.Component;

/** The counters behind {@code pool} codes, one for each length. */
@Component
final class CodePoolStore {
    private final Servers servers;

    CodePoolStore(Servers servers) {
        this.servers = servers;
    }

    /** Returns the counter's value before. */
    long advance(int length, int count) {
        return servers.main().transaction(jdbc -> {
            jdbc.update("UPDATE code_pool SET next_number = next_number + ? WHERE code_length = ?", count, length);
            return requireNonNull(jdbc.queryForObject(
                            "SELECT next_number FROM code_pool WHERE code_length = ?", Long.class, length))
                    - count;
        });
    }
}
