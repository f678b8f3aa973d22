package io.linkshard.system.fault;

import static io.linkshard.system.fault.Faults.TIMEOUT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.local.service.Service;
import io.linkshard.system.Http;
import io.linkshard.system.Metrics;
import io.linkshard.system.TestStack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A node restarts, or Redis comes back with an old dump, and what they find must be checked or caught up. */
class NodeRestartIT {
    private static TestStack stack;

    private final Service node = stack.redirect();
    private final Http api = stack.api();
    private final Http visitor = stack.visitor();

    @BeforeAll
    static void start() {
        stack = TestStack.plan("node-restart").ownRedis().start();
        Faults.awaitFiltersTrusted(stack);
        await().atMost(TIMEOUT).until(() -> stack.redis().exists(stack.keyPrefix() + ":directory") == 1);
    }

    @AfterEach
    void restartWhatIsDown() {
        stack.create().resume();
        stack.start();
    }

    @AfterAll
    static void stop() {
        stack.close();
    }

    @Test
    void anOldRedisDumpIsNotServedWhileTheCreateServiceHangs() throws IOException {
        String untouched = api.shorten("https://example.com/untouched", "code", Faults.codeIn(1));
        String edited = api.shorten("https://example.com/old", "code", Faults.codeIn(2));
        String deleted = api.shorten("https://example.com/deleted", "code", Faults.codeIn(3));
        stack.redis().save();
        api.patch("/api/v1/links/" + edited, Map.of("url", "https://example.com/new"))
                .expect(200);
        api.delete("/api/v1/links/" + deleted).expect(204);
        awaitUpToDate();

        hangTheCreateServiceAndRestoreRedis();
        node.restart();

        await().atMost(TIMEOUT).until(() -> visitor.get("/" + untouched).status() == 302);
        visitor.get("/" + edited).expect(503);
        visitor.get("/" + deleted).expect(503);

        stack.create().resume();
        await().atMost(TIMEOUT)
                .until(() -> "https://example.com/new"
                        .equals(visitor.get("/" + edited).location()));
        visitor.get("/" + deleted).expect(410);
    }

    @Test
    void aNodeThatWasDownDuringABanWaitsForTheCreateService() throws IOException {
        String banned = api.shorten("https://bad.example/");
        awaitUpToDate();
        node.stop();
        stack.redis().save();
        api.post("/api/v1/admin/blocked-hosts", Map.of("host", "bad.example")).expect(201);
        stack.create().pause();
        restoreRedis();

        node.launch();
        node.awaitLive();
        await().atMost(TIMEOUT)
                .until(() -> Metrics.of(node).value("link_upstream_calls_total", "result", "failed") > 2);

        visitor.get("/" + banned).expect(503);
        assertThat(node.isReady()).isFalse();
        stack.create().resume();
        node.awaitReady();
        visitor.get("/" + banned).expect(410);
    }

    /** A link to a directory stands for any file that fails to open for a while, since root can read all others. */
    @Test
    void aSpoolFileThatCannotBeReadNowIsSentLater() throws IOException {
        node.stop();
        Path spool = node.directory().resolve("spool");
        Path unreadable = Files.createSymbolicLink(spool.resolve("000000000100-2.clicks"), node.directory());
        Files.writeString(spool.resolve("000000000101-1.clicks"), "01 {}\n");
        node.start();

        await().atMost(TIMEOUT).until(() -> Metrics.of(node).value("link_clicks_published_total") == 1);
        assertThat(Metrics.of(node).value("link_clicks_dropped_total")).isZero();
        assertThat(Metrics.of(node).value("link_clicks_waiting")).isEqualTo(2);

        Files.move(
                Files.writeString(spool.resolve("readable"), "01 {}\n02 {}\n"),
                unreadable,
                StandardCopyOption.ATOMIC_MOVE);
        await().atMost(TIMEOUT).until(() -> Metrics.of(node).value("link_clicks_published_total") == 3);
    }

    @Test
    void theRelayPassesAnArchivedLinkThatHasLostItsHistory() throws IOException {
        String damaged = api.shorten("https://example.com/old", "code", Faults.codeIn(4));
        stack.redis().save();
        api.patch("/api/v1/links/" + damaged, Map.of("url", "https://example.com/new"))
                .expect(200);
        String neighbour = api.shorten("https://example.com/neighbour", "code", Faults.codeIn(4));
        stack.sql().update("UPDATE link_4 SET tier = 1, url = NULL WHERE code = ?", damaged);

        restoreRedis();

        awaitInRedis(4, neighbour);
        Faults.awaitFiltersTrusted(stack);
        visitor.get("/" + damaged).expect(503);
        visitor.head("/" + damaged).expect(503);
        visitor.get("/" + neighbour).expect(302);
    }

    /** This Redis refuses a command past 8 MB, and the links take 12. */
    @Test
    void theRelaySendsLargeLinksAFewAtATime() throws IOException {
        var rule = Map.of("when", Map.of("os", List.of("ios")), "url", "https://example.com/" + "a".repeat(8000));
        stack.redis().save();
        List<String> codes = Stream.generate(() -> api.shorten(
                        "https://example.com/", "code", Faults.codeIn(5), "rules", Collections.nCopies(20, rule)))
                .limit(75)
                .toList();
        stack.redisServer().settings("client-query-buffer-limit 8mb");

        restoreRedis();

        codes.forEach(code -> awaitInRedis(5, code));
    }

    private static void awaitInRedis(int shard, String code) {
        await().atMost(Duration.ofSeconds(30))
                .ignoreExceptions()
                .until(() -> stack.redis().exists(stack.keyPrefix() + ":{" + shard + "}:0:" + code) == 1);
    }

    private void hangTheCreateServiceAndRestoreRedis() throws IOException {
        double failed = failedPolls();
        stack.create().pause();
        restoreRedis();
        await().atMost(TIMEOUT).until(() -> failedPolls() > failed + 1);
    }

    private static void restoreRedis() throws IOException {
        stack.redisServer().kill();
        stack.redisServer().start();
        Files.delete(stack.redisServer().directory().resolve("dump.rdb"));
    }

    /** The create service reads the log's end ten times a second, and the node polls five times. */
    private void awaitUpToDate() {
        double before = answeredPolls();
        await().atMost(TIMEOUT).until(() -> answeredPolls() > before + 5);
    }

    private double answeredPolls() {
        return Metrics.of(node).value("link_upstream_calls_total", "route", "changes", "result", "answered");
    }

    private double failedPolls() {
        return Metrics.of(node).value("link_upstream_calls_total", "route", "changes", "result", "failed");
    }
}
