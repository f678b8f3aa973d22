package io.linkshard.system.fault;

import static io.linkshard.system.fault.Faults.EDIT_BOUND_IN_AN_OUTAGE;
import static io.linkshard.system.fault.Faults.TIMEOUT;
import static io.linkshard.system.fault.Faults.unnoticed;
import static io.linkshard.system.fault.RedisNodes.PASSWORD;
import static io.linkshard.system.fault.RedisNodes.add;
import static io.linkshard.system.fault.RedisNodes.awaitServedFromRedis;
import static io.linkshard.system.fault.RedisNodes.connect;
import static io.linkshard.system.fault.RedisNodes.info;
import static org.awaitility.Awaitility.await;

import io.linkshard.local.process.Ports;
import io.linkshard.local.server.RedisServer;
import io.linkshard.system.TestStack;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Redis behind Sentinel. */
class SentinelIT {

    /** The replica is cut off first, so it takes over with a filter that lacks the newest links. */
    @Test
    void sentinelFailsOverToAReplicaThatIsBehind() {
        try (TestStack stack = Faults.plan("sentinel").build()) {
            RedisServer master = add(stack, "master").settings("repl-diskless-sync-delay 0");
            RedisServer replica = add(stack, "replica").settings("replicaof 127.0.0.1 " + master.port());
            master.start();
            replica.start();
            await().atMost(TIMEOUT).until(() -> info(replica).contains("master_link_status:up"));
            RedisServer sentinel =
                    stack.add(RedisServer.sentinel("sentinel", stack.directory(), Ports.free(), "sentinel-password")
                            .settings(
                                    "sentinel monitor links 127.0.0.1 " + master.port() + " 1",
                                    "sentinel auth-pass links " + PASSWORD,
                                    "sentinel down-after-milliseconds links 2000",
                                    "sentinel failover-timeout links 5000"));
            connect(
                    stack,
                    Map.of(
                            "LINK_REDIS_URL",
                            "redis-sentinel://127.0.0.1:" + sentinel.port() + "#links",
                            "LINK_REDIS_SENTINEL_PASSWORD",
                            "sentinel-password"));
            stack.start();
            Faults.awaitFiltersTrusted(stack);

            unnoticed(stack, EDIT_BOUND_IN_AN_OUTAGE, traffic -> {
                try (var connection = TestStack.connect(master.address())) {
                    replica.pause();
                    connection.sync().clientKill(io.lettuce.core.KillArgs.Builder.typeSlave());
                }
                traffic.awaitWrites(5);
                master.kill();
                replica.resume();
                // Promotion closes every client's connection, this probe's too.
                await().atMost(TIMEOUT)
                        .ignoreExceptions()
                        .until(() -> info(replica).contains("role:master"));
                traffic.awaitWrites(5);
                awaitServedFromRedis(stack);
            });
        }
    }
}
