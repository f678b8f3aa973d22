package io.linkshard.system.fault;

import static io.linkshard.system.fault.Faults.EDIT_BOUND;
import static io.linkshard.system.fault.Faults.EDIT_BOUND_IN_AN_OUTAGE;
import static io.linkshard.system.fault.Faults.PATIENCE;
import static io.linkshard.system.fault.Faults.unnoticed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.local.process.ManagedProcess;
import io.linkshard.local.process.Ports;
import io.linkshard.local.process.Programs;
import io.linkshard.local.server.RedisServer;
import io.linkshard.system.Metrics;
import io.linkshard.system.TestStack;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Redis as more than one server. */
class TopologyIT {
    private static final String PASSWORD = "redis-password";

    /** The replica is cut off first, so it takes over with a filter that lacks the newest links. */
    @Test
    void sentinelFailsOverToAReplicaThatIsBehind() {
        try (TestStack stack = Faults.plan("sentinel").build()) {
            RedisServer master = redis(stack, "master").settings("repl-diskless-sync-delay 0");
            RedisServer replica = redis(stack, "replica").settings("replicaof 127.0.0.1 " + master.port());
            master.start();
            replica.start();
            await().atMost(PATIENCE).until(() -> info(replica).contains("master_link_status:up"));
            RedisServer sentinel =
                    stack.add(RedisServer.sentinel("sentinel", stack.directory(), Ports.free(), "sentinel-password")
                            .settings(
                                    "sentinel monitor links 127.0.0.1 " + master.port() + " 1",
                                    "sentinel auth-pass links " + PASSWORD,
                                    "sentinel down-after-milliseconds links 2000",
                                    "sentinel failover-timeout links 5000"));
            startOn(
                    stack,
                    Map.of(
                            "LINK_REDIS_URL",
                            "redis-sentinel://127.0.0.1:" + sentinel.port() + "#links",
                            "LINK_REDIS_SENTINEL_PASSWORD",
                            "sentinel-password"));

            unnoticed(stack, EDIT_BOUND_IN_AN_OUTAGE, traffic -> {
                try (var connection = TestStack.connect(master.address())) {
                    replica.pause();
                    connection.sync().clientKill(io.lettuce.core.KillArgs.Builder.typeSlave());
                }
                traffic.awaitWrites(5);
                master.kill();
                replica.resume();
                await().atMost(PATIENCE).until(() -> info(replica).contains("role:master"));
                traffic.awaitWrites(5);
                awaitServedFromRedis(stack);
            });
        }
    }

    @Test
    void theMainJourneyPassesOnACluster() {
        try (TestStack stack = Faults.plan("cluster").build()) {
            List<RedisServer> nodes = IntStream.range(0, 3)
                    .mapToObj(i ->
                            redis(stack, "node-" + i).settings("cluster-enabled yes", "cluster-port " + Ports.free()))
                    .toList();
            ManagedProcess.inParallel(nodes, ManagedProcess::start);
            List<String> create = new ArrayList<>(List.of(
                    Programs.require("redis-cli", "valkey-cli").toString(),
                    "-a",
                    PASSWORD,
                    "--cluster-yes",
                    "--cluster",
                    "create"));
            nodes.forEach(node -> create.add("127.0.0.1:" + node.port()));
            Faults.run(new ProcessBuilder(create), 0);
            startOn(
                    stack,
                    Map.of(
                            "LINK_REDIS_CLUSTER",
                            "true",
                            "LINK_REDIS_URL",
                            nodes.stream().map(node -> node.address().url()).collect(Collectors.joining(","))));

            unnoticed(stack, EDIT_BOUND, traffic -> awaitServedFromRedis(stack));

            for (RedisServer node : nodes) {
                assertThat(info(node)).containsPattern("db0:keys=\\d\\d");
            }
        }
    }

    private static RedisServer redis(TestStack stack, String name) {
        return stack.add(new RedisServer(name, stack.directory(), Ports.free(), PASSWORD));
    }

    private static void startOn(TestStack stack, Map<String, String> settings) {
        List.of(stack.create(), stack.redirect(0), stack.redirect(1))
                .forEach(service -> service.set(settings).set("LINK_REDIS_PASSWORD", PASSWORD));
        stack.start();
        Faults.awaitFiltersTrusted(stack);
    }

    private static void awaitServedFromRedis(TestStack stack) {
        for (String level : List.of("redis", "filter")) {
            double before = Metrics.of(stack.redirect(1)).value("link_cache_lookups_total", "level", level);
            await().atMost(PATIENCE).until(() -> {
                stack.visitor(1).get("/" + UUID.randomUUID()).expect(404);
                return Metrics.of(stack.redirect(1)).value("link_cache_lookups_total", "level", level) > before;
            });
        }
    }

    private static String info(RedisServer server) {
        try (var connection = TestStack.connect(server.address())) {
            return connection.sync().info();
        }
    }
}
