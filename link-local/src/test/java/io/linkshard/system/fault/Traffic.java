package io.linkshard.system.fault;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.system.Http;
import io.linkshard.system.Metrics;
import io.linkshard.system.Response;
import io.linkshard.system.TestSql;
import io.linkshard.system.TestStack;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A steady stream of creates, edits and visits that keeps a ledger of what it was told. Each edit points a link at a
 * higher numbered destination, so a redirect shows which version was served.
 */
final class Traffic implements AutoCloseable {
    /** For faults in which nodes cannot reach the change log, and serve the last version they know. */
    static final Duration NO_BOUND = Duration.ofDays(1);

    private static final Duration TIMEOUT = Duration.ofMinutes(2);
    private static final int STRETCH = Boolean.getBoolean("soak") ? 10 : 1;
    private static final Duration LONGEST_RUN = Duration.ofMinutes(6L * STRETCH);

    private final TestStack stack;
    private final Duration editBound;
    private final Http api;
    private final String run = UUID.randomUUID().toString();
    private final List<Tracked> links = new CopyOnWriteArrayList<>();
    private final List<Thread> threads = new ArrayList<>();
    private final Queue<String> breaches = new ConcurrentLinkedQueue<>();
    final AtomicInteger creates = new AtomicInteger();
    final AtomicInteger edits = new AtomicInteger();
    final AtomicInteger redirects = new AtomicInteger();
    final AtomicInteger failedWrites = new AtomicInteger();
    final Queue<Tracked> unavailable = new ConcurrentLinkedQueue<>();
    private final Set<Integer> starting = ConcurrentHashMap.newKeySet();
    private final Set<Integer> restarting = ConcurrentHashMap.newKeySet();
    private volatile boolean stopped;
    private TestSql main;

    static final class Tracked {
        final String code;
        final boolean editable;
        final AtomicInteger served = new AtomicInteger();

        /** Visits whose answer was cut off, and which the node may have counted. */
        final AtomicInteger cutOff = new AtomicInteger();

        final List<long[]> acknowledged = new CopyOnWriteArrayList<>();
        final Map<Integer, Integer> newestSeen = new ConcurrentHashMap<>();
        int lastSent;

        Tracked(String code, boolean editable) {
            this.code = code;
            this.editable = editable;
        }

        int versionAcknowledgedBefore(long nanos) {
            return (int) acknowledged.stream()
                    .filter(edit -> edit[1] - nanos < 0)
                    .mapToLong(edit -> edit[0])
                    .max()
                    .orElse(0);
        }

        @Override
        public String toString() {
            return code;
        }
    }

    /** Starts, over the stack's first two redirect nodes, and returns once every kind of request has worked. */
    Traffic(TestStack stack, Duration editBound) {
        this.stack = stack;
        this.editBound = editBound;
        main = stack.sql();
        api = stack.api().timeout(Duration.ofSeconds(30));
        repeat(1, 60, this::create);
        repeat(2, 60, this::edit);
        repeat(3, 15, random -> pick(random, link -> true).ifPresent(link -> visit(link, 0)));
        repeat(4, 15, random -> pick(random, link -> true).ifPresent(link -> visit(link, 1)));
        awaitWrites(10);
    }

    /** Visitors keep coming while the node drains, and come back once it is ready, as behind a load balancer. */
    void restartNode(int node) {
        restarting.add(node);
        stack.redirect(node).stop();
        starting.add(node);
        stack.redirect(node).start();
        starting.remove(node);
        restarting.remove(node);
    }

    /** Lets the traffic run for at least this long, and checks that visitors were served meanwhile. */
    void runFor(int seconds) {
        int before = redirects.get();
        await().pollDelay(Duration.ofSeconds((long) seconds * STRETCH))
                .atMost(TIMEOUT.multipliedBy(STRETCH))
                .until(() -> redirects.get() > before + 20);
    }

    /** Waits until this many more creates and edits have each been acknowledged. */
    void awaitWrites(int count) {
        int created = creates.get() + count;
        int edited = edits.get() + count;
        await().atMost(TIMEOUT).until(() -> creates.get() >= created && edits.get() >= edited);
    }

    /** Has the ledger read from another main server from now on. */
    void followFailover(TestSql newMain) {
        main = newMain;
    }

    List<Tracked> links() {
        return links;
    }

    /** Stops, and checks the promises. The faults must be over. */
    void checkLedger(int mysqlServers) {
        awaitWrites(5);
        close();
        await().atMost(TIMEOUT)
                .pollInterval(Duration.ofMillis(500))
                .until(() -> links.stream()
                        .allMatch(link -> IntStream.range(0, 2)
                                .allMatch(node ->
                                        visit(link, node) >= link.versionAcknowledgedBefore(System.nanoTime()))));
        assertThat(breaches).isEmpty();
        awaitClicksStored(mysqlServers);
        for (int node = 0; node < 2; node++) {
            var service = stack.redirect(node);
            await().atMost(TIMEOUT).untilAsserted(() -> {
                Metrics metrics = Metrics.of(service);
                assertThat(metrics.value("link_clicks_waiting")).isZero();
                assertThat(metrics.value("link_clicks_dropped_total")).isZero();
                assertThat(metrics.value("link_clicks_published_total"))
                        .isEqualTo(metrics.value("link_clicks_accepted_total"));
            });
        }
        await().atMost(TIMEOUT).until(() -> lag() == 0);
        awaitClicksStored(mysqlServers);
    }

    void awaitClicksStored(int mysqlServers) {
        await().atMost(TIMEOUT).pollInterval(Duration.ofMillis(500)).untilAsserted(() -> {
            Map<String, Long> stored = storedClicks(mysqlServers);
            List<String> wrong = new ArrayList<>();
            for (Tracked link : links) {
                long count = stored.getOrDefault(link.code, 0L);
                if (count < link.served.get() || count > link.served.get() + link.cutOff.get()) {
                    wrong.add(link + " served " + link.served + ", stored " + count);
                }
            }
            assertThat(wrong).isEmpty();
        });
    }

    @Override
    public void close() {
        stopped = true;
        await().atMost(TIMEOUT).until(() -> threads.stream().noneMatch(Thread::isAlive));
    }

    private long lag() throws Exception {
        try (var admin = stack.kafka().admin()) {
            var committed = admin.listConsumerGroupOffsets(stack.topic() + ".analytics")
                    .partitionsToOffsetAndMetadata()
                    .get();
            var ends = admin.listOffsets(committed.keySet().stream()
                            .collect(Collectors.toMap(
                                    partition -> partition,
                                    partition -> org.apache.kafka.clients.admin.OffsetSpec.latest())))
                    .all()
                    .get();
            return committed.entrySet().stream()
                    .mapToLong(each ->
                            ends.get(each.getKey()).offset() - each.getValue().offset())
                    .sum();
        }
    }

    private Map<String, Long> storedClicks(int mysqlServers) {
        Map<String, Long> stored = new HashMap<>();
        for (int server = 0; server < mysqlServers; server++) {
            var sql = server == 0 ? main : stack.sql(server);
            String query = sql.rows("SELECT shard FROM shard_counter").stream()
                    .map(row ->
                            "SELECT CONVERT(code USING utf8mb4) AS code, clicks FROM link_count_" + row.get("shard"))
                    .collect(Collectors.joining(" UNION ALL "));
            sql.rows(query).forEach(row -> stored.put((String) row.get("code"), (Long) row.get("clicks")));
        }
        return stored;
    }

    /** A new link is visited on both nodes the moment it is acknowledged. */
    private void create(Random random) {
        Response answer = write(() -> api.post("/api/v1/links", Map.of("url", url(0), "reuse", false)), 201);
        if (answer != null) {
            Tracked link = new Tracked(answer.json().path("code").asString(), links.size() % 2 == 0);
            visit(link, 1);
            visit(link, 0);
            links.add(link);
            creates.incrementAndGet();
        }
    }

    private void edit(Random random) {
        pick(random, link -> link.editable).ifPresent(link -> {
            int version = ++link.lastSent;
            if (write(() -> api.patch("/api/v1/links/" + link.code, Map.of("url", url(version))), 200) != null) {
                link.acknowledged.add(new long[] {version, System.nanoTime()});
                edits.incrementAndGet();
            }
        });
    }

    private Response write(Supplier<Response> request, int success) {
        try {
            Response answer = request.get();
            if (answer.status() == success) {
                return answer;
            }
            if (answer.status() != 503) {
                breaches.add(answer.toString());
            }
        } catch (UncheckedIOException e) {
            // The create service is down, which only some tests allow: see failedWrites.
        }
        failedWrites.incrementAndGet();
        return null;
    }

    /** Returns the version served, or -1. */
    private int visit(Tracked link, int node) {
        if (starting.contains(node)) {
            return -1;
        }
        int required = link.versionAcknowledgedBefore(System.nanoTime() - editBound.toNanos());
        int seen = link.newestSeen.getOrDefault(node, 0);
        Response answer;
        try {
            answer = stack.visitor(node).timeout(Duration.ofSeconds(20)).get("/" + link.code);
        } catch (UncheckedIOException e) {
            if (e.getCause() instanceof java.net.http.HttpTimeoutException) {
                breaches.add("node " + node + " kept a visitor of " + link + " waiting");
            } else if (!restarting.contains(node)) {
                breaches.add("node " + node + " dropped a visitor of " + link + ": " + e.getCause());
            } else if (!(e.getCause() instanceof ConnectException)) {
                link.cutOff.incrementAndGet();
            }
            return -1;
        }
        if (answer.status() == 503 && answer.header("Retry-After") != null) {
            unavailable.add(link);
            return -1;
        }
        if (answer.status() != 302 || !answer.location().contains(run)) {
            breaches.add("node " + node + " answered " + answer.status() + " for " + link + " at " + Instant.now());
            return -1;
        }
        link.served.incrementAndGet();
        redirects.incrementAndGet();
        int version =
                Integer.parseInt(answer.location().substring(answer.location().lastIndexOf('/') + 1));
        if (version < Math.max(required, seen)) {
            breaches.add("node %d served version %d of %s at %s; due was %d, and it had served %d"
                    .formatted(node, version, link, Instant.now(), required, seen));
        }
        link.newestSeen.merge(node, version, Math::max);
        return version;
    }

    private String url(int version) {
        return "https://example.com/" + run + "/" + version;
    }

    private Optional<Tracked> pick(Random random, Predicate<Tracked> wanted) {
        List<Tracked> some = links.stream().filter(wanted).toList();
        return some.isEmpty() ? Optional.empty() : Optional.of(some.get(random.nextInt(some.size())));
    }

    private void repeat(long seed, int pauseMillis, Consumer<Random> step) {
        Thread thread = new Thread(() -> {
            Random random = new Random(seed);
            long end = System.nanoTime() + LONGEST_RUN.toNanos();
            while (!stopped && System.nanoTime() - end < 0) {
                try {
                    step.accept(random);
                } catch (RuntimeException e) {
                    breaches.add(e.toString());
                }
                LockSupport.parkNanos(Duration.ofMillis(pauseMillis).toNanos());
            }
        });
        thread.setDaemon(true);
        thread.start();
        threads.add(thread);
    }
}
