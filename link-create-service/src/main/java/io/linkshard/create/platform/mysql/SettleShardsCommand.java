package io.linkshard.create.platform.mysql;

import static java.util.Objects.requireNonNull;

import io.linkshard.create.platform.runtime.CliCommand;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.stereotype.Component;

/**
 * Finishes a move of shards. The new server starts as a full copy of the old one, so both hold every shard; this takes
 * from each the shards that the settings give to another. It drops no table, and changes nothing unless every shard's
 * new server is as up to date as its other copies.
 */
@Component
final class SettleShardsCommand implements CliCommand {
    private static final String TABLES_WITH_A_SHARD_COLUMN = """
            SELECT table_name FROM information_schema.columns
            WHERE table_schema = DATABASE() AND column_name = 'shard' ORDER BY table_name = 'shard_counter'""";

    private final Servers servers;

    SettleShardsCommand(Servers servers) {
        this.servers = servers;
    }

    @Override
    public String name() {
        return "settle-shards";
    }

    @Override
    public boolean needsStorageOpen() {
        return false;
    }

    @Override
    public String run(List<String> arguments) {
        if (!arguments.isEmpty()) {
            throw new IllegalArgumentException("Usage: settle-shards, with the new shard map in link.mysql");
        }
        List<SingleConnectionDataSource> opened = new ArrayList<>();
        try {
            Map<Server, JdbcTemplate> connections = new LinkedHashMap<>();
            for (Server server : servers.all()) {
                opened.add(new SingleConnectionDataSource(server.connect(Duration.ZERO), true));
                connections.put(server, new JdbcTemplate(opened.get(opened.size() - 1)));
            }
            Map<Server, Map<Integer, Long>> heads = new HashMap<>();
            connections.forEach((server, jdbc) -> heads.put(server, heads(server, jdbc)));
            heads.forEach((server, held) -> check(server, held, heads));
            return connections.entrySet().stream()
                    .map(each -> settle(
                            each.getKey(),
                            each.getValue(),
                            requireNonNull(heads.get(each.getKey())).keySet()))
                    .collect(Collectors.joining("\n"));
        } catch (SQLException | DataAccessException e) {
            throw new IllegalArgumentException(
                    "A server is down, or is no copy of a Linkshard database: " + e.getMessage(), e);
        } finally {
            opened.forEach(SingleConnectionDataSource::destroy);
        }
    }

    /** Each database gives out its lock once, which reveals two settings that name the same one. */
    private static Map<Integer, Long> heads(Server server, JdbcTemplate jdbc) {
        if (!Objects.equals(1, jdbc.queryForObject("SELECT GET_LOCK(" + SchemaMigrator.LOCK + ", 1)", Integer.class))) {
            throw refusal(server + " is the same database as another in the settings, or is being migrated");
        }
        Map<Integer, Long> heads = new TreeMap<>();
        jdbc.query("SELECT shard, head FROM shard_counter", row -> {
            heads.put(row.getInt(1), row.getLong(2));
        });
        return heads;
    }

    private void check(Server server, Map<Integer, Long> held, Map<Server, Map<Integer, Long>> heads) {
        if (!held.keySet().containsAll(server.shards())) {
            throw refusal(server + " does not hold all of " + server.shards());
        }
        held.forEach((shard, head) -> {
            Server home = servers.of(shard);
            if (requireNonNull(heads.get(home)).getOrDefault(shard, -1L) < head) {
                throw refusal(home + " is behind " + server + " in shard " + shard
                        + ". Stop the create service and copy again");
            }
        });
    }

    /** The counter goes last, so that a run cut short can be repeated. */
    private static String settle(Server server, JdbcTemplate jdbc, Set<Integer> held) {
        List<Integer> others =
                held.stream().filter(shard -> !server.shards().contains(shard)).toList();
        if (others.isEmpty()) {
            return server + " is unchanged.";
        }
        for (String table : jdbc.query(TABLES_WITH_A_SHARD_COLUMN, (row, n) -> row.getString(1))) {
            jdbc.update(
                    "DELETE FROM " + table + " WHERE shard IN (" + Sql.placeholders(others.size()) + ")",
                    others.toArray());
        }
        return server + " has given up shards " + others + ". Its tables that end in those numbers can be dropped.";
    }

    private static IllegalArgumentException refusal(String reason) {
        return new IllegalArgumentException("Nothing was changed: " + reason + ".");
    }
}
