package io.linkshard.system.fault;

import static io.linkshard.system.fault.Faults.EDIT_BOUND;
import static io.linkshard.system.fault.Faults.EDIT_BOUND_IN_AN_OUTAGE;
import static io.linkshard.system.fault.Faults.TIMEOUT;
import static io.linkshard.system.fault.Faults.unnoticed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.common.code.Shards;
import io.linkshard.common.code.ShortCode;
import io.linkshard.local.server.RedisServer;
import io.linkshard.local.service.Service;
import io.linkshard.system.Http;
import io.linkshard.system.Metrics;
import io.linkshard.system.Response;
import io.linkshard.system.TestOrder;
import io.linkshard.system.TestStack;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** Kafka and our own processes fail. As in a large installation, the consumer runs apart and Redis is a cluster. */
@Order(TestOrder.LONG)
class ProcessFaultsIT {
    private static TestStack stack;
    private static List<RedisServer> cluster;

    @BeforeAll
    static void start() {
        stack = Faults.plan("process-faults").ownKafka().createInstances(2).build();
        stack.create(0).set("LINK_ROLES", "api,jobs");
        consumer().set("LINK_ROLES", "analytics");
        cluster = RedisNodes.cluster(stack);
        stack.start();
        Faults.awaitFiltersTrusted(stack);
    }

    @AfterEach
    void restartWhatIsDown() {
        stack.kafkaServer().resume();
        stack.create().resume();
        stack.start();
    }

    @AfterAll
    static void stop() {
        stack.close();
    }

    @Test
    void theMainJourneyPassesOnARedisCluster() {
        unnoticed(stack, EDIT_BOUND, traffic -> RedisNodes.awaitServedFromRedis(stack));

        assertThat(cluster).allSatisfy(node -> assertThat(RedisNodes.info(node)).containsPattern("db0:keys=\\d\\d"));
    }

    @Test
    void kafkaKilledAndANodeRestartedMeanwhile() {
        unnoticed(stack, EDIT_BOUND_IN_AN_OUTAGE, traffic -> {
            stack.kafkaServer().kill();
            awaitSpooling();
            traffic.restartNode(0);
            traffic.awaitWrites(5);
            stack.kafkaServer().start();
        });
    }

    /** When it wakes it stores batches that the nodes gave up on, and that their spools then send again. */
    @Test
    void kafkaHungAndANodeRestartedMeanwhile() {
        unnoticed(stack, EDIT_BOUND_IN_AN_OUTAGE, traffic -> {
            stack.kafkaServer().pause();
            awaitSpooling();
            traffic.restartNode(0);
            traffic.awaitWrites(5);
            stack.kafkaServer().resume();
        });
    }

    @Test
    void theConsumerKilledAndItsOffsetsRewoundPastAnUnreadableRecord() {
        unnoticed(stack, EDIT_BOUND, traffic -> {
            await().atMost(TIMEOUT).until(() -> consumed("stored") > 0);
            try (var producer = stack.kafka().producer()) {
                int shard = new ShortCode(traffic.links().get(0).code).shard();
                var unused = producer.send(new ProducerRecord<>(stack.topic(), shard, null, "{unreadable"));
            }
            traffic.runFor(2);
            killWhileWriting(consumer(), "INSERT INTO", "click_usage");
            Map<TopicPartition, OffsetAndMetadata> beginning = Shards.all().stream()
                    .collect(Collectors.toMap(
                            shard -> new TopicPartition(stack.topic(), shard), shard -> new OffsetAndMetadata(0)));
            try (var admin = stack.kafka().admin()) {
                await("the group to notice that its member is gone")
                        .atMost(TIMEOUT)
                        .pollInterval(Duration.ofMillis(500))
                        .ignoreExceptions()
                        .untilAsserted(() -> admin.alterConsumerGroupOffsets(stack.topic() + ".analytics", beginning)
                                .all()
                                .get());
            }
            consumer().start();
        });

        assertThat(consumed("duplicate")).isPositive();
        assertThat(stack.kafka().records(stack.topic() + ".dead"))
                .isNotEmpty()
                .allMatch(letter -> letter.value().equals("{unreadable"));
    }

    @Test
    void aRollingRestartOfTheNodesLosesNoClick() {
        unnoticed(stack, EDIT_BOUND, traffic -> {
            traffic.restartNode(0);
            traffic.restartNode(1);
        });
    }

    /** A node that starts meanwhile has only Redis, and turns ready on that. */
    @Test
    void theCreateServiceKilledInMidCreate() {
        try (Traffic traffic = new Traffic(stack, Traffic.NO_BOUND)) {
            killWhileWriting(stack.create(), "UPDATE", "shard_counter");
            await().atMost(TIMEOUT).until(() -> Metrics.of(stack.redirect()).value("link_node_staleness_seconds") > 3);
            assertThat(stack.redirect().isReady()).isTrue();
            stack.visitor().get("/never-made").expect(503);
            traffic.restartNode(1);
            for (Traffic.Tracked link : traffic.links()) {
                stack.visitor(1).head("/" + link.code).expect(302);
            }
            stack.create().start();

            traffic.checkLedger(1);
            assertThat(traffic.unavailable).as("links that answered 503").noneMatch(link -> !link.editable);
        }
    }

    @Test
    void theCreateServiceHung() {
        String limited = stack.api().shorten("https://example.com/limited", "maxClicks", 1);
        Http person = stack.visitor().header("User-Agent", "curl/8.5.0");
        try (Traffic traffic = new Traffic(stack, Traffic.NO_BOUND)) {
            stack.create().pause();
            traffic.runFor(4);
            Response refused = person.get("/" + limited).expect(503);
            assertThat(refused.header("Retry-After")).isNotNull();
            assertThat(refused.text()).doesNotContain("example.com/limited");
            stack.create().resume();

            traffic.checkLedger(1);
            assertThat(traffic.unavailable).as("links that answered 503").noneMatch(link -> !link.editable);
        }
    }

    @Test
    void aNodeWithARejectedSecretStaysUnreadyUntilTheServiceTakesBoth() {
        String newSecret = "a-new-secret-that-is-long-enough-for-it";
        Service node = stack.addRedirect().set("LINK_INTERNAL_SECRET", newSecret);
        node.launch();
        node.awaitLive();
        await().atMost(TIMEOUT)
                .until(() -> Metrics.of(node).value("link_upstream_calls_total", "result", "failed") > 10);
        assertThat(node.isReady()).isFalse();

        stack.create().set("LINK_INTERNAL_OTHER_SECRET", newSecret).restart();

        await().atMost(TIMEOUT).until(() -> Metrics.of(node).value("link_node_staleness_seconds") < 1);
        await().atMost(TIMEOUT).until(() -> Metrics.of(stack.redirect(0)).value("link_node_staleness_seconds") < 1);
        assertThat(node.isReady()).isTrue();
    }

    /** Holds the table's rows until the service's transaction waits for one, so that the kill finds it half done. */
    private static void killWhileWriting(Service service, String verb, String table) {
        try (Connection rows = stack.sql().lock("SELECT 1 FROM " + table)) {
            await().atMost(TIMEOUT)
                    .until(() -> !stack.sql().running(verb + " " + table).isEmpty());
            service.kill();
            rows.rollback();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Service consumer() {
        return stack.create(1);
    }

    private static double consumed(String outcome) {
        return Metrics.of(consumer()).value("link_clicks_consumed_total", "outcome", outcome);
    }

    private static void awaitSpooling() {
        await().atMost(TIMEOUT)
                .until(() -> Metrics.of(stack.redirect(0)).value("link_clicks_waiting", "place", "spool") > 50);
    }
}
