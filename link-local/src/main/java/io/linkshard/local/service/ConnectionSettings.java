package io.linkshard.local.service;

import io.linkshard.local.server.MySqlAddress;
import io.linkshard.local.server.RedisAddress;
import java.util.HashMap;
import java.util.Map;

/** The settings that connect the services to their servers and to each other. */
public record ConnectionSettings(
        MySqlAddress mysql, RedisAddress redis, String kafka, String createUrl, String internalSecret) {
    public Map<String, String> forCreate() {
        Map<String, String> settings = forBoth();
        settings.put("LINK_MYSQL_URL", mysql.url());
        settings.put("LINK_MYSQL_USERNAME", mysql.username());
        settings.put("LINK_MYSQL_PASSWORD", mysql.password());
        settings.put("LINK_KAFKA_REPLICATION_FACTOR", "1");
        return settings;
    }

    public Map<String, String> forRedirect() {
        Map<String, String> settings = forBoth();
        settings.put("LINK_CREATE_URL", createUrl);
        return settings;
    }

    private Map<String, String> forBoth() {
        return new HashMap<>(Map.of(
                "LINK_INTERNAL_SECRET",
                internalSecret,
                "LINK_REDIS_URL",
                redis.url(),
                "LINK_REDIS_PASSWORD",
                redis.password(),
                "LINK_KAFKA_BOOTSTRAP_SERVERS",
                kafka));
    }
}
