package io.linkshard.local;

import io.linkshard.local.process.Ports;
import io.linkshard.local.process.StartException;
import io.linkshard.local.server.MySqlAddress;
import io.linkshard.local.server.MySqlServer;
import io.linkshard.local.server.RedisAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The servers of a launcher in another process, as its data directory describes them. */
public record RunningStack(MySqlAddress mysql, RedisAddress redis, String kafka, Secrets secrets) {
    public static RunningStack in(Path dataDirectory) {
        Path file = dataDirectory.resolve("stack.json");
        JsonNode stack = Files.exists(file)
                ? JsonMapper.shared().readTree(file)
                : JsonMapper.shared().missingNode();
        int mysqlPort = stack.at("/mysql/port").asInt(0);
        if (mysqlPort == 0 || !Ports.accepts(mysqlPort)) {
            throw new StartException("Nothing runs on " + dataDirectory + ". Start bin/run there first.");
        }
        Secrets secrets = Secrets.read(dataDirectory);
        return new RunningStack(
                MySqlServer.address(mysqlPort, secrets.mysqlPassword()),
                new RedisAddress(Ports.LOOPBACK, stack.at("/redis/port").asInt(), secrets.redisPassword()),
                Ports.LOOPBACK + ":" + stack.at("/kafka/port").asInt(),
                secrets);
    }
}
