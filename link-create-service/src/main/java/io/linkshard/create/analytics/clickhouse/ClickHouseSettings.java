package io.linkshard.create.analytics.clickhouse;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/**
 * @param url of the HTTP interface, or empty for no ClickHouse
 * @param caCertificate a PEM file to trust in place of the JVM's authorities
 * @param cluster its name in ClickHouse's own settings, or empty for a single server
 * @param timeout of one statement, as {@code maxMemory} is its memory
 * @param mysqlRetention how long MySQL keeps a visit that ClickHouse has
 */
@ConfigurationProperties("link.clickhouse")
record ClickHouseSettings(
        @DefaultValue("") String url,
        @DefaultValue("default") String username,
        @DefaultValue("") String password,
        @DefaultValue("linkshard") String database,
        @DefaultValue("") String caCertificate,
        @DefaultValue("") String cluster,
        @DefaultValue("30s") Duration timeout,
        @DefaultValue("2GB") DataSize maxMemory,
        @DefaultValue("7d") Duration mysqlRetention) {
    ClickHouseSettings {
        require(
                url.isEmpty() || url.matches("https?://[^/@?#\\s]+:\\d{1,5}/?"),
                "url must be a host and a port, such as http://clickhouse:8123");
        require(database.matches("\\w{1,64}"), "database may have only letters, digits and underscores");
        require(cluster.matches("[\\w-]{0,64}"), "cluster may have only letters, digits, dashes and underscores");
        require(
                caCertificate.isEmpty() || Files.isReadable(Path.of(caCertificate)),
                "ca-certificate names no file that can be read");
        require(
                timeout.toSeconds() >= 1 && timeout.compareTo(Duration.ofMinutes(2)) <= 0,
                "timeout must be from 1s to 2m");
        require(maxMemory.toMegabytes() >= 64, "max-memory must be 64MB or more");
        require(mysqlRetention.toDays() >= 1, "mysql-retention must be 1d or more");
    }

    boolean isSet() {
        return !url.isEmpty();
    }

    /** The table that is read and inserted into. */
    String clicks() {
        return "`" + database + "`.clicks";
    }

    /** The table that holds the rows, and so is the one to alter. */
    String storedClicks() {
        return cluster.isEmpty() ? clicks() : clicks() + "_local";
    }

    String onCluster() {
        return cluster.isEmpty() ? "" : " ON CLUSTER '" + cluster + "'";
    }

    @Override
    public String toString() {
        return "ClickHouse at " + url;
    }

    private static void require(boolean holds, String rule) {
        if (!holds) {
            throw new IllegalArgumentException("link.clickhouse." + rule);
        }
    }
}
