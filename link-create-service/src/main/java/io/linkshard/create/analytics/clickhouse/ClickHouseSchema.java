package io.linkshard.create.analytics.clickhouse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import org.springframework.stereotype.Component;

/**
 * Makes ClickHouse's tables from the files in {@code db/clickhouse}. ClickHouse has no transactions, so a file is one
 * statement that is safe to repeat. The table {@code state} records the versions that have run, whose copy this is, and how far that has come.
 */
@Component
final class ClickHouseSchema {
    private final ClickHouse server;
    private final ClickHouseSettings settings;
    private final String state;

    ClickHouseSchema(ClickHouse server, ClickHouseSettings settings) {
        this.server = server;
        this.settings = settings;
        state = "`" + settings.database() + "`.state";
    }

    void migrate() {
        preparations().forEach(sql -> server.execute(new ClickHouseQuery(sql)));
        migrations().forEach((version, statements) -> {
            if (!has("migration", version)) {
                statements.forEach(sql -> server.execute(new ClickHouseQuery(sql)));
                record("migration", version);
            }
        });
    }

    /** Whether this is the copy that began then, and not a new server or somebody else's database. */
    boolean holdsCopy(long since) {
        return !server.list(
                                new ClickHouseQuery(
                                        "SELECT 1 FROM system.tables WHERE database = ? AND name = 'state'",
                                        settings.database()),
                                row -> true)
                        .isEmpty()
                && has("copy", since);
    }

    void beginCopy(long since) {
        if (!server.list(new ClickHouseQuery("SELECT 1 FROM " + settings.clicks() + " LIMIT 1"), row -> true)
                .isEmpty()) {
            throw new IllegalStateException(
                    "ClickHouse's database " + settings.database()
                            + " has clicks of an earlier use or of another installation. Drop it, or set link.clickhouse.database to another.");
        }
        record("copy", since);
    }

    void recordCheckpoint(long time) {
        record("checkpoint", time);
    }

    boolean hasCheckpoint(long time) {
        return has("checkpoint", time);
    }

    long lastCheckpoint() {
        return server.list(
                        new ClickHouseQuery("SELECT max(value) FROM " + state + " WHERE name = 'checkpoint'"),
                        row -> row.getLong(1))
                .get(0);
    }

    List<String> preparations() {
        // Without {shard} in its path, every server of the cluster is a replica of this table.
        String engine = settings.cluster().isEmpty()
                ? "MergeTree"
                : "ReplicatedMergeTree('/clickhouse/tables/{uuid}', '{shard}-{replica}')";
        return List.of(
                "CREATE DATABASE IF NOT EXISTS `" + settings.database() + "`" + settings.onCluster(),
                "CREATE TABLE IF NOT EXISTS " + state + settings.onCluster() + " (name String, value Int64) ENGINE = "
                        + engine + " ORDER BY (name, value) SETTINGS fsync_after_insert = 1, fsync_part_directory = 1");
    }

    /** The statements of each version. */
    SortedMap<Long, List<String>> migrations() {
        SortedMap<Long, List<String>> migrations = new TreeMap<>();
        try {
            for (Resource file :
                    new PathMatchingResourcePatternResolver().getResources("classpath:db/clickhouse/V*.sql")) {
                migrations.put(
                        Long.valueOf(requireNonNull(file.getFilename()).replaceAll("^V|__.*", "")),
                        statements(file.getContentAsString(UTF_8)));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return migrations;
    }

    private List<String> statements(String file) {
        boolean single = settings.cluster().isEmpty();
        String statement = file.replaceAll("--.*", "")
                .replace("${clicks}", settings.storedClicks())
                .replace("${onCluster}", settings.onCluster())
                .replace("${replicated}", single ? "" : "Replicated")
                .replace("${shardReplica}", single ? "" : "'/clickhouse/tables/{uuid}/{shard}', '{replica}', ");
        // All versions of a visit must reach the same shard of the cluster.
        return single
                ? List.of(statement)
                : List.of(
                        statement,
                        "CREATE OR REPLACE TABLE %s%s AS %s ENGINE = Distributed('%s', '%s', clicks_local, cityHash64(domain_id, code))"
                                .formatted(
                                        settings.clicks(),
                                        settings.onCluster(),
                                        settings.storedClicks(),
                                        settings.cluster(),
                                        settings.database()));
    }

    private boolean has(String name, long value) {
        return !server.list(
                        new ClickHouseQuery("SELECT 1 FROM " + state + " WHERE name = ? AND value = ?", name, value),
                        row -> true)
                .isEmpty();
    }

    private void record(String name, long value) {
        server.execute(new ClickHouseQuery("INSERT INTO " + state + " SELECT ?, ?", name, value));
    }
}
