package io.linkshard.create.shortdomain;

import static java.util.Objects.requireNonNull;

import io.linkshard.create.platform.mysql.Server;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.mysql.Transactions;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/**
 * The directory and its version: domains, banned users, and blocked and allowed hosts. It is read without mappers,
 * because the requests of redirect nodes need it, and only {@link Server#jdbc} has connections reserved for those.
 */
@Component
final class DirectoryStore {
    private final DirectoryMapper mapper;
    private final Transactions transactions;
    private final Servers servers;

    DirectoryStore(DirectoryMapper mapper, Transactions transactions, Servers servers) {
        this.mapper = mapper;
        this.transactions = transactions;
        this.servers = servers;
    }

    /** Raises the version and runs the work in one transaction. The version's row lock makes changes take turns. */
    <T> T change(Supplier<T> work) {
        return transactions.onMain(() -> {
            mapper.raiseVersion();
            return work.get();
        });
    }

    long version() {
        return requireNonNull(jdbc().queryForObject("SELECT directory_version FROM installation", Long.class));
    }

    /** All but the default domain. */
    List<ShortDomain> domains() {
        Map<Integer, Set<Long>> grants = new HashMap<>();
        jdbc().query("SELECT domain_id, workspace_id FROM domain_grant", row -> {
            grants.computeIfAbsent(row.getInt(1), id -> new HashSet<>()).add(row.getLong(2));
        });
        return jdbc().query(
                        "SELECT * FROM short_domain",
                        (row, n) -> new ShortDomain(
                                row.getInt("id"),
                                row.getString("host"),
                                row.getString("url_scheme") + "://" + row.getString("host"),
                                row.getString("root_url"),
                                row.getString("not_found_url"),
                                row.getBoolean("retired"),
                                Set.copyOf(grants.getOrDefault(row.getInt("id"), Set.of())),
                                DomainOptions.NONE));
    }

    /** By the domain's id, for those that have any. */
    Map<Integer, DomainOptions> options() {
        Map<Integer, DomainOptions> options = new HashMap<>();
        jdbc().query("SELECT * FROM domain_option", row -> {
            options.put(
                    row.getInt("domain_id"),
                    new DomainOptions(
                            row.getBoolean("ignore_case"),
                            row.getString("apple_app_site_association"),
                            row.getString("asset_links")));
        });
        return options;
    }

    Set<Long> bannedUsers() {
        return Set.copyOf(jdbc().query("SELECT id FROM app_user WHERE banned = TRUE", (row, n) -> row.getLong(1)));
    }

    Set<String> blockedHosts() {
        return Set.copyOf(jdbc().query("SELECT host FROM blocked_host", (row, n) -> row.getString(1)));
    }

    Set<String> allowedHosts() {
        return Set.copyOf(jdbc().query("SELECT host FROM allowed_host", (row, n) -> row.getString(1)));
    }

    private JdbcTemplate jdbc() {
        return servers.main().jdbc();
    }
}
