package io.linkshard.system.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.standardwebhooks.Webhook;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.linkshard.system.Http;
import io.linkshard.system.Response;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpHeaders;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.awaitility.Awaitility;
import tools.jackson.databind.JsonNode;

/** A team's receiver on loopback. It takes only what the Standard Webhooks library verifies, and opens batches. */
public final class Receiver implements AutoCloseable {
    /** In place of a status: the request is read and never answered. */
    public static final int HANG = 0;

    private final List<JsonNode> events = new ArrayList<>();
    private final Consumer<JsonNode> listener;
    private final AtomicInteger requests = new AtomicInteger();
    private final AtomicInteger unverified = new AtomicInteger();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server;
    private volatile String secret;
    private volatile int status = 204;
    private volatile String answer = "";

    /** One that keeps its events. */
    public Receiver() {
        this(null);
    }

    /** One that hands each event on, from several threads, and keeps none. */
    public Receiver(Consumer<JsonNode> listener) {
        this.listener = listener == null ? this::keep : listener;
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.setExecutor(threads);
        server.createContext("/", this::handle);
        server.start();
    }

    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/hook";
    }

    public void secret(String signingSecret) {
        secret = signingSecret;
    }

    /** Makes a webhook to this receiver, with further fields as names and values in turn, and returns its path. */
    public String subscribe(Http api, List<String> types, Object... namesAndValues) {
        Map<String, Object> webhook = Http.fields(namesAndValues);
        webhook.put("url", url());
        webhook.put("events", types);
        Response made = api.post("/api/v1/webhooks", webhook).expect(201);
        secret(made.json().path("secret").asString());
        return made.location();
    }

    /** Events are taken only while the status is 2xx. */
    public void answer(int newStatus, String body) {
        answer = body;
        status = newStatus;
    }

    public int requests() {
        return requests.get();
    }

    public int unverified() {
        return unverified.get();
    }

    /** Those taken so far, with their repeats. */
    public synchronized List<JsonNode> events(String type) {
        return events.stream()
                .filter(event -> event.path("type").asString().equals(type))
                .toList();
    }

    public List<JsonNode> await(String type, int count) {
        return Awaitility.await(count + " of " + type)
                .atMost(Duration.ofMinutes(2))
                .until(() -> events(type), taken -> taken.size() >= count);
    }

    private synchronized void keep(JsonNode event) {
        events.add(event);
    }

    private void handle(HttpExchange exchange) throws IOException {
        String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        int given = status;
        requests.incrementAndGet();
        if (given == HANG) {
            return;
        }
        if (!verifies(body, exchange)) {
            unverified.incrementAndGet();
            given = 401;
        } else if (given / 100 == 2) {
            JsonNode json = Http.JSON.readTree(body);
            (json.path("type").asString().equals("batch") ? json.path("data").values() : List.of(json))
                    .forEach(listener);
        }
        byte[] bytes = answer.getBytes(UTF_8);
        exchange.sendResponseHeaders(given, bytes.length == 0 ? -1 : bytes.length);
        if (bytes.length > 0) {
            exchange.getResponseBody().write(bytes);
        }
        exchange.close();
    }

    private boolean verifies(String body, HttpExchange exchange) {
        try {
            new Webhook(secret).verify(body, HttpHeaders.of(exchange.getRequestHeaders(), (name, value) -> true));
            return true;
        } catch (Exception e) {
            return false;
        }
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
