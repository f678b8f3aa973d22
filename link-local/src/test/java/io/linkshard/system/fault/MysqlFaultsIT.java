package io.linkshard.system.fault;

import static io.linkshard.system.fault.Faults.TIMEOUT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.common.code.ShortCode;
import io.linkshard.local.service.Service;
import io.linkshard.system.Http;
import io.linkshard.system.Metrics;
import io.linkshard.system.Response;
import io.linkshard.system.TestOrder;
import io.linkshard.system.TestStack;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Three MySQL servers with 21 shards each. The last test is the restore procedure of docs/operations.md. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Order(TestOrder.LONG)
class MysqlFaultsIT {
    private static TestStack stack;

    @BeforeAll
    static void startTheServicesBeforeTheirServers() {
        stack = Faults.plan("mysql-faults").ownMySql(3).ownRedis().build();
        List<Service> services = stack.services();
        services.forEach(Service::launch);
        services.forEach(Service::awaitLive);
        assertThat(services).noneMatch(Service::isReady);
        stack.api().post("/api/v1/links", Map.of("url", "https://example.com")).expect(503);
        stack.visitor().get("/any").expect(503);
        services.forEach(service -> publicHealth(service).expect(503));
        stack.start();
        services.forEach(
                service -> assertThat(publicHealth(service).expect(200).text()).isEmpty());
        Faults.awaitFiltersTrusted(stack);
    }

    private static Response publicHealth(Service service) {
        return new Http(service.url()).header("Host", "10.1.2.3").get("/.well-known/health");
    }

    @AfterEach
    void restartWhatIsDown() {
        stack.mysqlServer(1).resume();
        stack.start();
    }

    @AfterAll
    static void stop() {
        stack.close();
    }

    @Test
    @Order(0)
    void aNodeThatStartsWhileAServerIsDownServesItsLinksFromRedis() {
        String code = stack.api().shorten("https://example.com/cached", "code", Faults.codeIn(31));
        stack.mysqlServer(1).kill();
        awaitUp("server0", false);

        stack.redirect(1).restart();

        await().atMost(TIMEOUT).until(() -> stack.visitor(1).head("/" + code).status() == 302);
        stack.mysqlServer(1).start();
        awaitUp("server0", true);
        Faults.awaitFiltersTrusted(stack);
    }

    @Test
    @Order(1)
    void oneServerOfThreeDownWhileTheOthersGoOn() {
        String stranded = stack.api().shorten("https://example.com/stranded", "code", Faults.codeIn(30));
        try (Traffic traffic = new Traffic(stack, Traffic.NO_BOUND)) {
            stack.mysqlServer(1).kill();
            awaitUp("server0", false);
            stack.api()
                    .post("/api/v1/links", Map.of("url", "https://example.com", "code", Faults.codeIn(30)))
                    .expect(503);
            stack.visitor(1).get("/" + stranded).expect(302);
            List<String> made = IntStream.range(0, 20)
                    .mapToObj(i -> stack.api().shorten("https://example.com/" + i, "reuse", false))
                    .toList();

            made.forEach(
                    code -> stack.redis().del(stack.keyPrefix() + ":{" + new ShortCode(code).shard() + "}:0:" + code));
            made.forEach(code -> stack.visitor(1).get("/" + code).expect(302));
            await().atMost(TIMEOUT)
                    .until(() -> made.stream()
                            .allMatch(code ->
                                    stack.api().link(code).path("clicks").asLong() == 1));
            assertThat(stack.create().isReady()).isTrue();
            String edited = "https://example.com/edited";
            stack.visitor().head("/" + made.get(0)).expect(302);
            stack.api()
                    .patch("/api/v1/links/" + made.get(0), Map.of("url", edited))
                    .expect(200);
            await().atMost(Faults.EDIT_BOUND_IN_AN_OUTAGE)
                    .until(() -> edited.equals(
                            stack.visitor().head("/" + made.get(0)).location()));

            stack.mysqlServer(1).start();
            traffic.checkLedger(3);
            assertThat(traffic.unavailable).as("links that answered 503").noneMatch(link -> !link.editable);
        }
    }

    @Test
    @Order(2)
    void theMainServerKilledAndAnotherHung() {
        try (Traffic traffic = new Traffic(stack, Traffic.NO_BOUND)) {
            stack.mysqlServer(0).kill();
            stack.mysqlServer(1).pause();
            awaitUp("main", false);
            awaitUp("server0", false);
            await().atMost(TIMEOUT)
                    .until(() -> stack.visitor().get("/" + Faults.codeIn(0)).status() == 503);
            String code = stack.api().shorten("https://example.com/on-the-last-server");
            assertThat(new ShortCode(code).shard()).isGreaterThanOrEqualTo(42);
            stack.mysqlServer(1).resume();
            stack.mysqlServer(0).start();

            traffic.checkLedger(3);
            assertThat(traffic.unavailable).as("links that answered 503").noneMatch(link -> !link.editable);
            assertThat(stack.kafka().records(stack.topic() + ".dead")).isEmpty();
        }
    }

    @Test
    @Order(3)
    void restoredFromAnOlderBackup() {
        String kept = stack.api().shorten("https://example.com/before", "code", Faults.codeIn(50));
        Path backup = Backups.dump(stack, 2);
        stack.api()
                .patch("/api/v1/links/" + kept, Map.of("url", "https://example.com/after"))
                .expect(200);
        String lost = stack.api().shorten("https://example.com/lost", "code", Faults.codeIn(50));
        await().until(() -> "https://example.com/after"
                .equals(stack.visitor().head("/" + kept).location()));
        stack.visitor().head("/" + lost).expect(302);
        long pool = stack.sql().number("SELECT next_number FROM code_pool WHERE code_length = 6");

        stack.create().stop();
        Backups.load(backup, stack.mysqlServer(2));
        assertThat(Faults.command(stack, 0, "restore")).contains("A new epoch has begun");
        stack.create().start();

        for (int node = 0; node < 2; node++) {
            Http visitor = stack.visitor(node);
            await().atMost(TIMEOUT)
                    .until(() -> "https://example.com/before"
                            .equals(visitor.head("/" + kept).location()));
            await().atMost(TIMEOUT).until(() -> visitor.head("/" + lost).status() == 404);
        }
        assertThat(stack.sql().number("SELECT next_number FROM code_pool WHERE code_length = 6"))
                .isEqualTo(pool + 100_000_000);
        Faults.awaitFiltersTrusted(stack);
        try (Traffic traffic = new Traffic(stack, Faults.EDIT_BOUND)) {
            traffic.checkLedger(3);
        }
    }

    private static void awaitUp(String server, boolean up) {
        await().atMost(TIMEOUT)
                .until(() -> Metrics.of(stack.create()).value("link_mysql_up", "server", server) == (up ? 1 : 0));
    }
}
