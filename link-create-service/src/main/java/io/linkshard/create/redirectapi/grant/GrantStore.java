package io.linkshard.create.redirectapi.grant;

import static java.util.stream.Collectors.joining;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.link.sync.changelog.ChangeLogStore;
import io.linkshard.create.platform.mysql.MultiRowInsert;
import io.linkshard.create.platform.mysql.ReservedConnections;
import io.linkshard.create.platform.mysql.Server;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.mysql.ShardTable;
import io.linkshard.create.platform.mysql.SharedTransactions;
import io.linkshard.create.platform.mysql.Sql;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/**
 * Spends a limited link's clicks. The link's row decides, under its lock, so no number of nodes and no state
 * of any cache can spend more than there are. The visit's id is stored in the same transaction, which makes a retry
 * free. Spending the last click raises the link's version, so caches learn that the link is used up and the crowd that
 * comes too late stays off MySQL.
 */
@Component
final class GrantStore {
    /** Far longer than a node goes on asking. */
    private static final Duration VISIT_ID_RETENTION = Duration.ofMinutes(10);

    private final Servers servers;
    private final ChangeLogStore log;
    private final Clock clock;
    private final Map<Server, SharedTransactions<List<Spend>, List<Spend>>> transactions = new ConcurrentHashMap<>();

    /**
     * @param version the link's, when the visit was judged
     * @param visit 32 hex digits
     */
    record Spend(LinkKey key, long version, String visit) {}

    /** A link's row as the transaction has it so far. */
    private static final class Allowance {
        long version;
        long granted;
        long maxClicks;
        boolean spent;
    }

    GrantStore(Servers servers, ChangeLogStore log, Clock clock) {
        this.servers = servers;
        this.log = log;
        this.clock = clock;
    }

    /** Returns those that got a click. The others' links have another version by now, or no click left. */
    List<Spend> spend(Collection<Spend> spends) {
        List<Spend> spent = new ArrayList<>();
        servers.split(spends, Spend::key).forEach((server, some) -> {
            server.requireUp();
            spent.addAll(transactions
                    .computeIfAbsent(
                            server,
                            same -> new SharedTransactions<>(
                                    ReservedConnections.threads("grants"),
                                    calls -> server.transaction(jdbc -> spendAll(jdbc, calls))))
                    .write(some));
        });
        return spent;
    }

    private List<List<Spend>> spendAll(JdbcTemplate jdbc, List<List<Spend>> calls) {
        List<Spend> lot = calls.stream().flatMap(List::stream).toList();
        Map<LinkKey, Allowance> links = lock(jdbc, lot);
        // After the locks, so that it sees what another try of the same visit has committed.
        Set<String> served = new HashSet<>(jdbc.queryForList(
                "SELECT LOWER(HEX(id)) FROM visit_grant WHERE id IN (" + Sql.placeholders(lot.size()) + ")",
                String.class,
                lot.stream()
                        .map(spend -> HexFormat.of().parseHex(spend.visit()))
                        .toArray()));
        MultiRowInsert visits = new MultiRowInsert(jdbc, "INSERT INTO visit_grant (id, forget_at)", "");
        Map<LinkKey, Long> usedUp = new HashMap<>();
        for (Spend spend : lot) {
            Allowance link = links.get(spend.key());
            if (link != null
                    && link.version == spend.version()
                    && link.granted < link.maxClicks
                    && served.add(spend.visit())) {
                visits.add(HexFormat.of().parseHex(spend.visit()), clock.millis() + VISIT_ID_RETENTION.toMillis());
                link.spent = true;
                if (++link.granted == link.maxClicks) {
                    usedUp.put(spend.key(), ++link.version);
                }
            }
        }
        visits.flush();
        links.forEach((key, link) -> {
            if (link.spent) {
                jdbc.update(
                        "UPDATE " + ShardTable.LINK.of(key)
                                + " SET version = ?, granted = ? WHERE domain_id = ? AND code = ?",
                        link.version,
                        link.granted,
                        key.domainId(),
                        key.code().value());
            }
        });
        log.append(jdbc, usedUp);
        return calls.stream()
                .map(call -> call.stream()
                        .filter(spend -> served.contains(spend.visit()))
                        .toList())
                .toList();
    }

    /** In (shard, key) order, like every other writer of several links. */
    private static Map<LinkKey, Allowance> lock(JdbcTemplate jdbc, List<Spend> lot) {
        List<LinkKey> keys = lot.stream()
                .map(Spend::key)
                .distinct()
                .sorted(Comparator.comparingInt(LinkKey::shard).thenComparing(Comparator.naturalOrder()))
                .toList();
        Map<LinkKey, Allowance> links = new HashMap<>();
        jdbc.query(
                keys.stream()
                        .map(key -> "(SELECT domain_id, code, version, granted, max_clicks FROM "
                                + ShardTable.LINK.of(key) + " WHERE domain_id = ? AND code = ? FOR UPDATE)")
                        .collect(joining(" UNION ALL ")),
                row -> {
                    Allowance link = new Allowance();
                    link.version = row.getLong("version");
                    link.granted = row.getLong("granted");
                    link.maxClicks = row.getLong("max_clicks");
                    links.put(Sql.key(row), link);
                },
                keys.stream()
                        .flatMap(key ->
                                Stream.<Object>of(key.domainId(), key.code().value()))
                        .toArray());
        return links;
    }

    boolean spentOn(LinkKey key, byte[] visit) {
        return !servers.of(key.shard())
                .jdbc()
                .queryForList("SELECT forget_at FROM visit_grant WHERE id = ?", Long.class, (Object) visit)
                .isEmpty();
    }

    /** Returns how many visits' ids it deleted. */
    int deleteExpired(Server server, long now, int limit) {
        return server.jdbc().update("DELETE FROM visit_grant WHERE forget_at < ? LIMIT ?", now, limit);
    }
}
