package io.linkshard.system.fault;

import static io.linkshard.system.fault.Faults.EDIT_BOUND;
import static io.linkshard.system.fault.Faults.EDIT_BOUND_IN_AN_OUTAGE;
import static io.linkshard.system.fault.Faults.unnoticed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.common.code.Shards;
import io.linkshard.local.process.Ports;
import io.linkshard.local.service.Service;
import io.linkshard.system.Metrics;
import io.linkshard.system.TestOrder;
import io.linkshard.system.TestStack;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Whatever Redis does, nobody gets a 404, a 503 or an old destination. The filters start tiny, so they must grow. */
@Order(TestOrder.LONG)
class RedisFaultsIT {
    private static TestStack stack;

    @BeforeAll
    static void start() {
        stack = Faults.plan("redis-faults")
                .ownRedis()
                .set("LINK_FILTER_MIN_CAPACITY", "16")
                .start();
    }

    @AfterEach
    void recovers() {
        stack.redisServer().resume();
        stack.start();
        Faults.awaitFiltersTrusted(stack);
    }

    @AfterAll
    static void stop() {
        stack.close();
    }

    /** As a master is after a failover, until its name leads to the new one. */
    @Test
    void readOnly() {
        unnoticed(stack, EDIT_BOUND_IN_AN_OUTAGE, traffic -> {
            long connects = connects(stack.redirect(1));
            stack.redis().replicaof("127.0.0.1", Ports.free());
            try {
                await().atMost(Faults.TIMEOUT)
                        .until(() -> Metrics.of(stack.create()).value("link_redis_up") == 0);
                await().atMost(Faults.TIMEOUT).until(() -> connects(stack.redirect(1)) > connects);
            } finally {
                stack.redis().replicaofNoOne();
            }
            await().atMost(Faults.TIMEOUT)
                    .until(() -> Metrics.of(stack.create()).value("link_redis_up") == 1);
        });
    }

    private static long connects(Service service) {
        return service.log()
                .lines()
                .filter(line -> line.contains("Connected to Redis"))
                .count();
    }

    @Test
    void flushed() {
        unnoticed(stack, EDIT_BOUND_IN_AN_OUTAGE, traffic -> {
            for (int i = 0; i < 2; i++) {
                stack.redis().flushall();
                traffic.awaitWrites(5);
            }
        });
    }

    @Test
    void killed() {
        unnoticed(stack, EDIT_BOUND_IN_AN_OUTAGE, traffic -> {
            stack.redisServer().kill();
            traffic.awaitWrites(3);
            stack.redisServer().start();
        });
    }

    /** Writes that timed out are still in its socket buffers when it wakes. */
    @Test
    void hung() {
        unnoticed(stack, EDIT_BOUND_IN_AN_OUTAGE, traffic -> {
            stack.redisServer().pause();
            traffic.awaitWrites(3);
            stack.redisServer().resume();
        });
    }

    /** The snapshot has complete-looking filters without the newer links, and entries from before the newer edits. */
    @Test
    void restartedFromAnOldSnapshot() throws IOException {
        unnoticed(stack, EDIT_BOUND_IN_AN_OUTAGE, traffic -> {
            Faults.awaitFiltersTrusted(stack);
            stack.redis().save();
            traffic.runFor(6);
            stack.redisServer().kill();
            stack.redisServer().start();
            traffic.runFor(2);
        });
        Files.delete(stack.redisServer().directory().resolve("dump.rdb"));
    }

    /** At random, so that filters go as well as entries. */
    @Test
    void evictingUnderMaxmemory() {
        unnoticed(stack, EDIT_BOUND_IN_AN_OUTAGE, traffic -> {
            long used = info("memory", "used_memory");
            stack.redis()
                    .configSet(
                            Map.of("maxmemory-policy", "allkeys-random", "maxmemory", Long.toString(used + 1_000_000)));
            try {
                for (int round = 0; round < 4; round++) {
                    for (int i = 0; i < 100; i++) {
                        stack.redis().set("ballast" + round + "-" + i, "x".repeat(10_000));
                    }
                    traffic.awaitWrites(2);
                }
                assertThat(info("stats", "evicted_keys")).isGreaterThan(200);
            } finally {
                stack.redis().configSet("maxmemory", "512mb");
            }
        });
    }

    @Test
    void filtersRebuiltInMidTraffic() {
        unnoticed(stack, EDIT_BOUND, traffic -> {
            double before = Metrics.of(stack.create()).value("link_filter_rebuilds_total");
            Faults.runJob(stack, "filter");
            traffic.runFor(2);
            assertThat(Metrics.of(stack.create()).value("link_filter_rebuilds_total"))
                    .isGreaterThanOrEqualTo(before + Shards.COUNT);
        });
    }

    @Test
    void aFilterGrowsPastItsCapacityAndKeepsItsErrorRate() {
        List<String> codes = Stream.generate(() -> Faults.codeIn(7)).limit(200).toList();
        codes.forEach(code -> stack.api().shorten("https://example.com/grown", "code", code));

        await().atMost(Faults.TIMEOUT).untilAsserted(() -> {
            JsonNode filter = inspect(codes.get(0)).path("filter");
            assertThat(filter.path("trusted").asBoolean()).isTrue();
            assertThat(filter.path("capacity").asLong()).isGreaterThan(200);
        });
        assertThat(codes).allMatch(code -> inspect(code).at("/filter/mayHold").asBoolean());
        assertThat(Stream.generate(() -> Faults.codeIn(7))
                        .limit(300)
                        .filter(code -> inspect(code).at("/filter/mayHold").asBoolean())
                        .count())
                .isLessThan(8);
    }

    @Test
    void anAdministratorSeesACodeInEveryStore() {
        String code = stack.api().shorten("https://example.com/inspected");

        JsonNode state = inspect(code);
        assertThat(state.at("/mysql/tier").asString()).isEqualTo("whole");
        assertThat(state.at("/mysql/entry/url").asString()).isEqualTo("https://example.com/inspected");
        stack.visitor(1).get("/" + code).expect(302);
        await().until(() -> inspect(code).at("/redis/entry").equals(state.at("/mysql/entry")));
        assertThat(inspect("never-made").at("/mysql/tier").asString()).isEqualTo("absent");
    }

    private static JsonNode inspect(String code) {
        return stack.api().get("/api/v1/admin/links/" + code).expect(200).json();
    }

    private static long info(String section, String field) {
        return Long.parseLong(stack.redis().info(section).replaceFirst("(?s).*\n" + field + ":(\\d+).*", "$1"));
    }
}
