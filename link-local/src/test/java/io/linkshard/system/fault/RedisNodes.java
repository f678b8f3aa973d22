package io.linkshard.system.fault;

import static io.linkshard.system.fault.Faults.TIMEOUT;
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

/** Redis as more than one server. */
final class RedisNodes {
    static final String PASSWORD = "redis-password";

    private RedisNodes() {}

    static RedisServer add(TestStack stack, String name) {
        return stack.add(new RedisServer(name, stack.directory(), Ports.free(), PASSWORD));
    }

    /** Starts a cluster of three, for a stack whose services have not started. */
    static List<RedisServer> cluster(TestStack stack) {
        List<RedisServer> nodes = IntStream.range(0, 3)
                .mapToObj(i -> add(stack, "node-" + i).settings("cluster-enabled yes", "cluster-port " + Ports.free()))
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
        connect(
                stack,
                Map.of(
                        "LINK_REDIS_CLUSTER",
                        "true",
                        "LINK_REDIS_URL",
                        nodes.stream().map(node -> node.address().url()).collect(Collectors.joining(","))));

        return nodes;
    }

    static void connect(TestStack stack, Map<String, String> settings) {
        stack.services().forEach(service -> service.set(settings).set("LINK_REDIS_PASSWORD", PASSWORD));
    }

    static void awaitServedFromRedis(TestStack stack) {
        for (String level : List.of("redis", "filter")) {
            double before = Metrics.of(stack.redirect(1)).value("link_cache_lookups_total", "level", level);
            await().atMost(TIMEOUT).until(() -> {
                stack.visitor(1).get("/" + UUID.randomUUID()).expect(404);
                return Metrics.of(stack.redirect(1)).value("link_cache_lookups_total", "level", level) > before;
            });
        }
    }

    static String info(RedisServer server) {
        try (var connection = TestStack.connect(server.address())) {
            return connection.sync().info();
        }
    }
}
