package io.linkshard.system.link;

import static io.linkshard.system.Http.fields;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.system.Http;
import io.linkshard.system.Metrics;
import io.linkshard.system.Response;
import io.linkshard.system.TestStack;
import io.linkshard.system.TestUser;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketException;
import java.net.URL;
import java.sql.Connection;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** Slow, stalled and oversized requests to a create service with the heap of {@code bin/run}. */
@Isolated
class OverloadIT {
    /** Long enough for a busy machine, and less than the minute for which Tomcat alone would hold a stalled body. */
    private static final Duration TIMEOUT = Duration.ofSeconds(30);

    private static final String URL = "https://example.com/overload/";
    private static final String JSON = "Content-Type: application/json\r\n";
    private static final String FORM = "Content-Type: application/x-www-form-urlencoded\r\n";

    private static TestStack stack;
    private static Http bystander;

    private final TestUser user = TestUser.create(stack, "correct horse battery");
    private final Http api = stack.api().key(user.key());
    private final String key = "Authorization: Bearer " + user.key() + "\r\n";
    private final List<Socket> sockets = new ArrayList<>();

    @BeforeAll
    static void start() {
        stack = TestStack.plan("overload")
                .set("LINK_HTTP_CLIENT_TIMEOUT", "5s")
                .set("LINK_CREATE_TIMEOUT", "15s")
                .build();
        stack.create().jvmOptions("-Xmx1024m", "-XX:+ExitOnOutOfMemoryError");
        stack.start();
        bystander = stack.newWorkspace();
        uncached(bystander.shorten(URL + "warm")).expect(302);
    }

    @AfterAll
    static void stop() {
        stack.close();
    }

    @AfterEach
    void nothingDied() throws IOException {
        for (Socket socket : sockets) {
            socket.close();
        }
        boolean alive = stack.create().isAlive();
        stack.start();
        assertThat(alive).as("the create service lives").isTrue();
    }

    @Test
    void stalledBodiesOfEveryKindDelayNobodyAndTimeOut() throws IOException {
        List<Socket> read = new ArrayList<>();
        List<Socket> forms = new ArrayList<>();
        for (int i = 0; i < 50; i++) {
            read.add(post("/api/v1/sign-in", JSON, 100, "{"));
            forms.add(post("/console/sign-in", FORM + "Cookie: linkshard-csrf=x\r\n", 100, "a"));
            forms.add(post("/create", key + FORM, 100, "u"));
            read.add(post("/api/v1/imports", key + "Content-Type: text/csv\r\n", 100, "u"));
            post("/api/v1/links", JSON, 100, "{");
            post("/internal/v1/resolve", JSON, 100, "{");
        }

        assertNewClientsAreAnswered();

        for (Socket socket : sockets) {
            if (forms.contains(socket)) {
                // Tomcat reads a form itself, and closes the connection at once when that fails.
                assertThat(answer(socket)).isEmpty();
            } else {
                assertThat(answer(socket))
                        .contains(read.contains(socket) ? "problem:request-timeout" : "problem:unauthenticated");
            }
        }
        assertThat(stack.create().log()).doesNotContain("under way");
    }

    @Test
    void moreStalledBodiesThanThreadsDelayNobodyAndSpareAnUploadThatMoves() throws IOException {
        String body = " ".repeat(50_000) + "{\"url\": \"" + URL + "moving\"}";
        Socket moving =
                post("/api/v1/links", key + JSON + "Connection: close\r\n", body.length(), body.substring(0, 50_000));
        for (int i = 0; i < 1200; i++) {
            post("/api/v1/sign-in", JSON, 100, "{");
        }

        // While they arrive, a client may be told to try again.
        await().atMost(TIMEOUT)
                .until(() -> bystander.timeout(TIMEOUT).get("/api/v1/me").status() == 200);
        moving.getOutputStream().write(body.substring(50_000).getBytes(UTF_8));

        assertThat(answer(moving)).startsWith("HTTP/1.1 201");
    }

    @Test
    void stalledFormsCannotFillTheHeapWithTheLengthsTheyDeclare() throws IOException {
        for (int i = 0; i < 300; i++) {
            post("/console/sign-in", FORM + "Cookie: linkshard-csrf=x\r\n", 2_000_000, "a");
        }

        assertNewClientsAreAnswered();

        assertThat(answer(sockets.get(299))).startsWith("HTTP/1.1 503").contains("Retry-After: 1", "too busy");
    }

    @Test
    void aTrickleTimesOutWhileASlowUploadOutlastsTheTimeout() throws Exception {
        String row = URL + "x".repeat(1000) + "\n";
        Socket upload = post(
                "/api/v1/imports/preview",
                key + "Content-Type: text/csv\r\nConnection: close\r\n",
                4 + 28 * row.length(),
                "url\n");
        List<Socket> trickles =
                List.of(post("/api/v1/sign-in", JSON, 1000, "{"), open("GET /api/v1/me HTTP/1.1\r\nX-Slow: "));

        for (int i = 0; i < 28; i++) {
            Thread.sleep(250);
            upload.getOutputStream().write(row.getBytes(UTF_8));
            for (Socket trickle : trickles) {
                isCutOffElseSendAByte(trickle);
            }
        }

        assertThat(answer(upload)).startsWith("HTTP/1.1 200");
        for (Socket trickle : trickles) {
            await().atMost(TIMEOUT).until(() -> isCutOffElseSendAByte(trickle));
        }
        assertThat(answer(trickles.get(0))).startsWith("HTTP/1.1 408");
        assertThat(answer(trickles.get(1))).doesNotContain("HTTP/1.1 401");
    }

    @Test
    void aReaderThatStallsGivesWayWhenTooManyWait() throws Exception {
        LinkSteps.batch(api, largeLinks(1000));
        Socket reader =
                open("GET /api/v1/exports/links HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n" + key + "\r\n");
        assertThat(reader.getInputStream().read()).isEqualTo('H');
        // Each earns the longest allowance, so the reader, who has waited longer, is the first to go.
        Thread.sleep(2000);
        List<Socket> others = new ArrayList<>();
        for (String uploader : List.of(key, newKey())) {
            for (int i = 0; i < 200; i++) {
                others.add(
                        post("/api/v1/imports", uploader + "Content-Type: text/csv\r\n", 100_000, "x".repeat(70_000)));
            }
        }
        // Which of them began to wait first is up to the server's threads.
        Socket first = await().atMost(TIMEOUT)
                .until(() -> others.stream().filter(OverloadIT::isAnswered).findFirst(), Optional::isPresent)
                .orElseThrow();
        assertThat(answer(first)).startsWith("HTTP/1.1 408");

        assertThat(answer(reader).endsWith("\r\n0\r\n\r\n"))
                .as("the download looks complete")
                .isFalse();
    }

    @Test
    void visitorsAreServedWhileTheApiHoldsEveryRequestAndMysqlConnection() throws Exception {
        String code = bystander.shorten(URL + "cold");
        String rename = "{\"name\": \"Held\"}";
        List<String> keys = List.of(key, newKey(), newKey());
        try (Connection lock = stack.sql().lock("SELECT id FROM workspace WHERE id >= " + user.workspaceId())) {
            for (int i = 0; i < 600; i++) {
                open("PATCH /api/v1/workspace HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n" + keys.get(i % 3)
                        + JSON + "Content-Length: " + rename.length() + "\r\n\r\n" + rename);
            }
            await().atMost(TIMEOUT)
                    .until(() -> stack.sql().running("UPDATE workspace").size() == 20);

            uncached(code).expect(302);
        }
        List<String> answers = new ArrayList<>();
        for (Socket socket : sockets) {
            answers.add(answer(socket));
        }
        assertThat(answers).allMatch(text -> text.startsWith("HTTP/1.1 200") || text.contains("Retry-After: 1"));
    }

    @Test
    void oversizedBatchesAreRefusedByTheirCountAndDelayNobody() {
        byte[] body =
                ("{\"links\":[" + "{\"url\":\"https://example.com/abcde\"},".repeat(400_000) + "{}]}").getBytes(UTF_8);

        var batches = CompletableFuture.supplyAsync(() -> LinkSteps.atOnce(16, i -> api.post("/api/v1/batch", body)));
        do {
            assertNewClientsAreAnswered();
        } while (!batches.isDone());

        assertThat(batches.join())
                .allSatisfy(answer -> assertThat(answer.expect(400).text()).contains("limit of 1000 items"));
    }

    @Test
    void aBodyOfTooManyTokensIsRefused() {
        String batch = "{\"links\":[{\"tags\":[" + "{},".repeat(600_000) + "{}]}]}";
        String link = "{\"tags\":[" + "{},".repeat(60_000) + "{}]}";

        assertThat(api.post("/api/v1/batch", batch).expect(413).text()).contains("1000000 JSON tokens");
        assertThat(api.post("/api/v1/links", link).expect(413).text()).contains("100000 JSON tokens");
    }

    @Test
    void fullBatchesTakeTurnsAndARetryMakesNothingTwice() {
        byte[] body = Http.JSON.writeValueAsBytes(fields("links", largeLinks(1000)));
        Http keyed = api.header("Idempotency-Key", "full");

        List<Response> answers = LinkSteps.atOnce(16, i -> keyed.post("/api/v1/batch", body));

        assertThat(answers.stream().map(Response::status)).contains(429).isSubsetOf(200, 429);
        assertThat(answers)
                .filteredOn(answer -> answer.status() == 429)
                .allMatch(answer -> "1".equals(answer.header("Retry-After")));
        Response retried = keyed.post("/api/v1/batch", body).expect(200);
        assertThat(LinkSteps.items(retried.json()))
                .hasSize(1000)
                .allMatch(item -> item.path("status").asInt() == 201);
        assertThat(answers)
                .filteredOn(answer -> answer.status() == 200)
                .isNotEmpty()
                .allMatch(answer -> answer.text().equals(retried.text()));
    }

    @Test
    void aWorkspaceGetsHalfOfTheRequestsAndItsQueriesTakeTurns() throws Exception {
        try (Connection lock = stack.sql().connect();
                Statement sql = lock.createStatement()) {
            sql.execute("LOCK TABLES link_62 WRITE");
            for (int i = 0; i < 300; i++) {
                open("GET /api/v1/links HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n" + key + "\r\n");
            }

            await().atMost(TIMEOUT).until(() -> refused("workspace_requests") > 0 && refused("queries") > 0);
            bystander.timeout(TIMEOUT).get("/api/v1/groups").expect(200);
        }

        List<String> answers = new ArrayList<>();
        for (Socket socket : sockets) {
            answers.add(answer(socket));
        }
        assertThat(answers)
                .anyMatch(text -> text.startsWith("HTTP/1.1 200"))
                .allMatch(text -> text.startsWith("HTTP/1.1 200") || text.contains("Retry-After: 1"));
    }

    private static double refused(String limit) {
        return Metrics.of(stack.create()).value("link_http_refused_total", "limit", limit);
    }

    private static String newKey() {
        return "Authorization: Bearer "
                + TestUser.create(stack, "correct horse battery").key() + "\r\n";
    }

    private static boolean isAnswered(Socket socket) {
        try {
            return socket.getInputStream().available() > 0;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static boolean isCutOffElseSendAByte(Socket socket) {
        try {
            if (socket.getInputStream().available() > 0) {
                return true;
            }
            socket.getOutputStream().write(' ');
            return false;
        } catch (IOException closed) {
            return true;
        }
    }

    /** Of 16 KB each. */
    private static List<?> largeLinks(int count) {
        String path = URL + "x".repeat(8000);
        return IntStream.range(0, count)
                .mapToObj(i -> fields("url", path + i, "fallbackUrl", path))
                .toList();
    }

    private static void assertNewClientsAreAnswered() {
        uncached(bystander.timeout(TIMEOUT).shorten(URL + UUID.randomUUID())).expect(302);
    }

    /** Visits a link that no node has seen yet, and that is not in Redis. */
    private static Response uncached(String code) {
        List<String> entries = stack.redis().keys(stack.keyPrefix() + "*:" + code);
        assertThat(entries).isNotEmpty();
        stack.redis().del(entries.toArray(String[]::new));
        return stack.visitor().timeout(TIMEOUT).get("/" + code);
    }

    private Socket post(String path, String headers, int length, String start) throws IOException {
        return open("POST " + path + " HTTP/1.1\r\nHost: localhost\r\n" + headers + "Content-Length: " + length
                + "\r\n\r\n" + start);
    }

    private Socket open(String start) throws IOException {
        Socket socket = new Socket();
        sockets.add(socket);
        socket.setReceiveBufferSize(8192);
        socket.setSoTimeout((int) TIMEOUT.toMillis());
        socket.connect(
                new InetSocketAddress(
                        InetAddress.getLoopbackAddress(), stack.create().port()),
                10_000);
        socket.getOutputStream().write(start.getBytes(UTF_8));
        return socket;
    }

    /** All that the server sends before it closes the connection. */
    private static String answer(Socket socket) throws IOException {
        var received = new ByteArrayOutputStream();
        try {
            socket.getInputStream().transferTo(received);
        } catch (SocketException reset) {
            // What came before it still counts.
        }
        return received.toString(UTF_8);
    }
}
