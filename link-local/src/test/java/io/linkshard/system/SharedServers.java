package io.linkshard.system;

import io.linkshard.local.RunningStack;
import io.linkshard.local.Secrets;
import io.linkshard.local.process.ManagedProcess;
import io.linkshard.local.process.Ports;
import io.linkshard.local.process.StackDirectory;
import io.linkshard.local.process.Tuning;
import io.linkshard.local.server.KafkaServer;
import io.linkshard.local.server.MySqlAddress;
import io.linkshard.local.server.MySqlServer;
import io.linkshard.local.server.RedisAddress;
import io.linkshard.local.server.RedisServer;
import java.nio.file.Path;
import java.util.List;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.kafka.KafkaContainer;
import org.testcontainers.lifecycle.Startables;
import org.testcontainers.mysql.MySQLContainer;

/**
 * The MySQL, Redis and Kafka that stacks use unless they ask for their own; each stack has its own database, key prefix
 * and topic there. They are borrowed from {@code bin/run --servers} if {@code LINK_TEST_SERVERS} names its data
 * directory, else containers if a Docker engine answers, else the launcher's own processes.
 */
record SharedServers(MySqlAddress mysql, RedisAddress redis, String kafka, boolean borrowed) {
    private static SharedServers instance;

    static synchronized SharedServers get() {
        if (instance == null) {
            String lender = System.getenv().getOrDefault("LINK_TEST_SERVERS", "");
            if (!lender.isEmpty()) {
                instance = borrow(Path.of(lender));
            } else if (DockerClientFactory.instance().isDockerAvailable()) {
                instance = containers();
            } else {
                instance = processes();
            }
        }
        return instance;
    }

    private static SharedServers borrow(Path directory) {
        RunningStack lender = RunningStack.in(directory);
        return new SharedServers(lender.mysql(), lender.redis(), lender.kafka(), true);
    }

    /** Testcontainers removes these when the JVM ends. */
    private static SharedServers containers() {
        Secrets secrets = Secrets.generate();
        MySQLContainer mysql = new MySQLContainer("mysql:8.4")
                .withUsername("root")
                .withPassword(secrets.mysqlPassword())
                .withCommand(
                        "--skip-log-bin",
                        "--local-infile=ON",
                        "--max-connections=1000",
                        "--innodb-flush-log-at-trx-commit=2");
        GenericContainer<?> redis = new GenericContainer<>("redis:8.2")
                .withExposedPorts(6379)
                .withCommand("redis-server", "--save", "", "--requirepass", secrets.redisPassword());
        KafkaContainer kafka = new KafkaContainer("apache/kafka:4.1.1");
        Startables.deepStart(mysql, redis, kafka).join();
        return new SharedServers(
                new MySqlAddress(
                        mysql.getHost(),
                        mysql.getFirstMappedPort(),
                        "root",
                        secrets.mysqlPassword(),
                        mysql.getDatabaseName()),
                new RedisAddress(redis.getHost(), redis.getFirstMappedPort(), secrets.redisPassword()),
                kafka.getBootstrapServers(),
                false);
    }

    private static SharedServers processes() {
        Secrets secrets = Secrets.generate();
        StackDirectory directory = TestStack.emptyDirectory("servers");
        var mysql = new MySqlServer("mysql", directory, Ports.free(), secrets.mysqlPassword(), Tuning.QUICK);
        var redis = new RedisServer("redis", directory, Ports.free(), secrets.redisPassword());
        var kafka = new KafkaServer("kafka", directory, Ports.free(), Tuning.QUICK);
        List<ManagedProcess> servers = List.of(mysql, redis, kafka);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> TestStack.discard(servers)));
        ManagedProcess.inParallel(servers, ManagedProcess::start);
        return new SharedServers(mysql.address(), redis.address(), kafka.bootstrapServers(), false);
    }
}
