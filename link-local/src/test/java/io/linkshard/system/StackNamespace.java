package io.linkshard.system;

import io.lettuce.core.ScanArgs;
import io.lettuce.core.ScanIterator;
import io.lettuce.core.api.sync.RedisCommands;
import io.linkshard.local.server.MySqlAddress;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;

/** The names that keep one stack's data apart from the others' on the shared servers. */
final class StackNamespace {
    private final String id = "t" + UUID.randomUUID().toString().substring(0, 8);
    private boolean hasDatabase;

    String keyPrefix() {
        return id;
    }

    String topic() {
        return id + ".clicks";
    }

    MySqlAddress createDatabase() {
        MySqlAddress server = SharedServers.get().mysql();
        new TestSql(server).update("CREATE DATABASE " + id);
        hasDatabase = true;
        return server.withDatabase(id);
    }

    void dropDatabase() {
        if (hasDatabase) {
            new TestSql(SharedServers.get().mysql()).update("DROP DATABASE " + id);
        }
    }

    void deleteKeys(RedisCommands<String, String> redis) {
        ScanIterator.scan(redis, ScanArgs.Builder.matches("*" + id + "*").limit(10_000)).stream()
                .forEach(redis::unlink);
    }

    void deleteTopics(KafkaClients kafka) {
        try (Admin admin = kafka.admin()) {
            var topics = admin.listTopics().names().get().stream().filter(name -> name.contains(id));
            admin.deleteTopics(topics.toList()).all().get();
        } catch (ExecutionException | InterruptedException e) {
            throw new IllegalStateException("Could not delete the topics of " + id, e);
        }
    }
}
