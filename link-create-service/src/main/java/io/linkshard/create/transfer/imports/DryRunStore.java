package io.linkshard.create.transfer.imports;

import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.mysql.Sql;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** The codes that a dry run's rows would have taken, so that it notices a file that names one twice. */
@Component
final class DryRunStore {
    private final Servers servers;

    /**
     * @param key a digest of the domain and the code
     * @param url a digest of the destination
     * @param item tells the file's links apart
     */
    record Claim(long key, long url, long item) {}

    DryRunStore(Servers servers) {
        this.servers = servers;
    }

    /** Returns the first claim that the import has made on each of these keys. */
    Map<Long, Claim> claim(long importId, Collection<Claim> claims) {
        Map<Long, Claim> firsts = new HashMap<>();
        if (claims.isEmpty()) {
            return firsts;
        }
        JdbcTemplate jdbc = servers.main().jdbc();
        jdbc.batchUpdate(
                "INSERT IGNORE INTO import_trial VALUES (?, ?, ?, ?)",
                claims.stream()
                        .map(claim -> new Object[] {importId, claim.key(), claim.url(), claim.item()})
                        .toList());
        jdbc.query(
                "SELECT key_digest, url_digest, item FROM import_trial WHERE import_id = " + importId
                        + " AND key_digest IN (" + Sql.placeholders(claims.size()) + ")",
                row -> {
                    firsts.put(row.getLong(1), new Claim(row.getLong(1), row.getLong(2), row.getLong(3)));
                },
                claims.stream().map(Claim::key).toArray());
        return firsts;
    }
}
