package io.linkshard.create.analytics.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.create.platform.mysql.BulkInsert;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.mysql.ShardTable;
import io.linkshard.create.platform.mysql.Sql;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/**
 * Stores imported clicks, each once, in the click log and in the sums that reports read. Unlike {@link ClickWriteStore} it
 * adds nothing to the usage and tells no webhook. Nor does it add to a link's clicks: those are in its imported total.
 */
@Component
public final class ClickImportStore {
    private final Servers servers;

    /** @param digest 16 bytes by which the click is known when it comes again */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    public record Imported(byte[] digest, ParsedClick click) {}

    ClickImportStore(Servers servers) {
        this.servers = servers;
    }

    /** Returns how many were new. For a thousand or so at a time, since live counting waits meanwhile. */
    public int add(List<Imported> clicks) {
        int added = 0;
        for (var part : servers.split(clicks, each -> each.click().key()).entrySet()) {
            added += part.getKey().transaction(jdbc -> write(jdbc, part.getValue()));
        }
        return added;
    }

    private static int write(JdbcTemplate jdbc, List<Imported> clicks) {
        TreeSet<Integer> shards = new TreeSet<>();
        clicks.forEach(each -> shards.add(each.click().shard()));
        ClickProgressStore.lock(jdbc, shards);
        List<ParsedClick> fresh = claim(jdbc, clicks);
        int homeShard = shards.first();
        BulkInsert log = new BulkInsert(jdbc);
        TallyWriteStore rollups = TallyWriteStore.ofRollups(jdbc, homeShard);
        fresh.stream().collect(Collectors.groupingBy(ParsedClick::shard)).forEach((shard, some) -> {
            // Even those past the log's retention: when its job removes them, filtered reports start to say so.
            ClickRows.insert(log, shard, homeShard, some);
            TallyWriteStore tallies = TallyWriteStore.ofLinks(jdbc, shard);
            some.forEach(click -> ClickWriteStore.tally(click, tallies::add, rollups));
            tallies.write();
            countUncounted(jdbc, shard, some);
        });
        rollups.write();
        ClickFeedStore.append(jdbc, fresh);
        return fresh.size();
    }

    /** Records the clicks that are new, and returns them. */
    private static List<ParsedClick> claim(JdbcTemplate jdbc, List<Imported> clicks) {
        Map<byte[], ParsedClick> fresh = new TreeMap<>(Arrays::compareUnsigned);
        clicks.forEach(each -> fresh.putIfAbsent(each.digest(), each.click()));
        jdbc.query(
                        "SELECT digest FROM click_import WHERE digest IN (" + Sql.placeholders(fresh.size()) + ")",
                        (row, n) -> row.getBytes(1),
                        fresh.keySet().toArray())
                .forEach(fresh::remove);
        jdbc.batchUpdate(
                "INSERT INTO click_import (digest) VALUES (?)",
                fresh.keySet().stream().map(digest -> new Object[] {digest}).toList());
        return List.copyOf(fresh.values());
    }

    /** Exports size their reads by a link's three counters. No total shows {@code late_visits}, so these go there. */
    private static void countUncounted(JdbcTemplate jdbc, int shard, List<ParsedClick> clicks) {
        List<Object[]> rows = new ArrayList<>();
        clicks.stream()
                .collect(Collectors.groupingBy(ParsedClick::key, TreeMap::new, Collectors.toList()))
                .forEach((key, some) -> rows.add(new Object[] {
                    key.domainId(),
                    key.code().value().getBytes(UTF_8),
                    some.size(),
                    some.get(0).workspace()
                }));
        jdbc.batchUpdate(
                "INSERT INTO " + ShardTable.LINK_COUNT.of(shard)
                        + " (domain_id, code, clicks, bot_clicks, late_visits, workspace_id) VALUES (?,?,0,0,?,?)"
                        + " ON DUPLICATE KEY UPDATE late_visits = late_visits + VALUES(late_visits)",
                rows);
    }
}
