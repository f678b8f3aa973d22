package io.linkshard.create.platform.mysql;

import io.linkshard.common.code.Shards;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * @param url the main server, which has the unsharded tables and every shard that no other server is given
 * @param poolSize connections to each server, and so the most work that one server is given at a time
 * @param history where the history tables are, if not beside their shards
 */
@ConfigurationProperties("link.mysql")
record MysqlSettings(
        @DefaultValue("") String url,
        @DefaultValue("linkshard") String username,
        @DefaultValue("") String password,
        @DefaultValue("20") int poolSize,
        @DefaultValue List<ExtraServer> servers,
        @Nullable ExtraServer history) {

    /** @param shards such as {@code 21-41} or {@code 0,5,7-9} */
    record ExtraServer(
            @DefaultValue("") String url,
            @DefaultValue("") String shards,
            @Nullable String username,
            @Nullable String password) {

        Set<Integer> shardNumbers() {
            Set<Integer> numbers = new TreeSet<>();
            for (String range : shards.split(",", -1)) {
                Matcher ends = Pattern.compile("(\\d{1,2})(?:-(\\d{1,2}))?").matcher(range.strip());
                int first = ends.matches() ? Integer.parseInt(ends.group(1)) : Shards.COUNT;
                int last = ends.matches() && ends.group(2) != null ? Integer.parseInt(ends.group(2)) : first;
                if (first > last || last >= Shards.COUNT) {
                    throw new IllegalArgumentException(
                            "link.mysql.servers[].shards must be like 21-41, within 0-62, and is '" + shards + "'");
                }
                IntStream.rangeClosed(first, last).forEach(numbers::add);
            }
            return numbers;
        }
    }

    MysqlSettings {
        requireUrl("link.mysql.url (LINK_MYSQL_URL)", url);
        if (poolSize < 4) {
            throw new IllegalArgumentException("link.mysql.pool-size must be 4 or more");
        }
        if (history != null) {
            requireUrl("link.mysql.history.url", history.url());
        }
        Set<Integer> given = new HashSet<>();
        for (ExtraServer server : servers) {
            requireUrl("link.mysql.servers[].url", server.url());
            for (int shard : server.shardNumbers()) {
                if (!given.add(shard)) {
                    throw new IllegalArgumentException("link.mysql.servers gives shard " + shard + " to two servers");
                }
            }
        }
    }

    private static void requireUrl(String setting, String url) {
        if (!url.matches("jdbc:mysql://[^/]+/[^?]+.*")) {
            throw new IllegalArgumentException(
                    setting + " must be set, to a URL such as jdbc:mysql://host:3306/linkshard");
        }
    }

    @Override
    public String toString() {
        return "MysqlSettings";
    }
}
