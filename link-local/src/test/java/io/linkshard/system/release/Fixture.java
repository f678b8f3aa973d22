package io.linkshard.system.release;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import io.linkshard.common.code.Shards;
import io.linkshard.local.process.InstalledFiles;
import io.linkshard.local.process.Programs;
import io.linkshard.local.server.MySqlAddress;
import io.linkshard.system.Http;
import io.linkshard.system.Metrics;
import io.linkshard.system.StackPlan;
import io.linkshard.system.TestStack;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.ProducerRecord;
import tools.jackson.databind.JsonNode;

/** The folder that holds what one release stored, and what it answered when it was started on that. */
record Fixture(Path folder) {

    static final Path RELEASES = InstalledFiles.home().resolve("link-local/src/test/resources/releases");
    static final String ADMIN_KEY = "ls_the-administrators-key-in-every-fixture";
    static final Duration TIMEOUT = Duration.ofMinutes(4);
    private static final String A_CENTURY = "36500d";

    record KafkaRecord(int partition, String key, String value) {}

    record Exchange(Request request, JsonNode answer) {}

    static List<Fixture> all() throws IOException {
        try (Stream<Path> folders = Files.list(RELEASES)) {
            return folders.sorted().map(Fixture::new).toList();
        }
    }

    /** A stack in which no retention runs out, so that a fixture gives the same answers years later. */
    static StackPlan plan(String name) {
        return TestStack.plan(name)
                .set("LINK_BASE_URL", "https://go.example.com")
                .set("LINK_ADMIN_API_KEY", ADMIN_KEY)
                .set("LINK_GEO_COUNTRY_HEADER", "X-Country")
                .set("LINK_LIFECYCLE_RETENTION", A_CENTURY)
                .set("LINK_ANALYTICS_CLICK_RETENTION", A_CENTURY)
                .set("LINK_IDEMPOTENCY_KEEP", A_CENTURY)
                .set("LINK_IMPORTS_RETENTION", A_CENTURY);
    }

    Path file(String name) {
        return folder.resolve(name);
    }

    Instant frozenAt() {
        return Instant.parse(
                Http.JSON.readTree(file("release.json")).get("frozenAt").asString());
    }

    /** Reads a file that has one JSON value on each line. */
    <T> List<T> read(String name, Class<T> type) throws IOException {
        return Files.readAllLines(file(name)).stream()
                .map(line -> Http.JSON.readValue(line, type))
                .toList();
    }

    void write(String name, List<?> values) throws IOException {
        Files.write(
                file(name), values.stream().map(Http.JSON::writeValueAsString).toList());
    }

    /** Takes what a stopped stack has in MySQL and Kafka, and what a node has in its spool. */
    void save(TestStack stack, Path spool) throws IOException {
        Path dump = stack.directory().root().resolve("mysql.sql");
        run(mysqlClient(
                stack,
                Programs.require("mysqldump", "mariadb-dump"),
                "--single-transaction",
                "--hex-blob",
                "--skip-comments",
                "--skip-add-locks",
                "--skip-disable-keys",
                "--skip-add-drop-table",
                "--result-file=" + dump));
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file("mysql.sql.gz")))) {
            Files.copy(dump, out);
        }
        write(
                "kafka.jsonl",
                stack.kafka().records(stack.topic()).stream()
                        .map(record -> new KafkaRecord(record.partition(), record.key(), record.value()))
                        .toList());
        copySpool(spool, file("spool"));
    }

    /** Loads the data into a stack that was never started, starts it, and waits until it has done what was left to do. */
    void open(TestStack stack) throws IOException, ExecutionException, InterruptedException {
        loadMysql(stack);
        copySpool(file("spool"), stack.redirect().directory().resolve("spool"));
        try (var admin = stack.kafka().admin()) {
            admin.createTopics(List.of(new NewTopic(stack.topic(), Optional.of(Shards.COUNT), Optional.empty())))
                    .all()
                    .get();
        }
        try (var producer = stack.kafka().producer()) {
            for (KafkaRecord record : read("kafka.jsonl", KafkaRecord.class)) {
                producer.send(new ProducerRecord<>(stack.topic(), record.partition(), record.key(), record.value()))
                        .get();
            }
        }
        stack.start();
        awaitJobs(stack);
        awaitCounted(stack);
    }

    static void awaitJobs(TestStack stack) {
        for (String table : List.of("import_job", "bulk_edit")) {
            await("the end of every " + table)
                    .atMost(TIMEOUT)
                    .pollInterval(Duration.ofMillis(500))
                    .until(() ->
                            stack.sql().number("SELECT COUNT(*) FROM " + table + " WHERE finished_at IS NULL") == 0);
        }
    }

    static void awaitCounted(TestStack stack) {
        await("an empty spool")
                .atMost(TIMEOUT)
                .until(() -> Metrics.of(stack.redirect()).value("link_clicks_waiting") == 0);
        Instant now = Instant.now();
        await("the count of all clicks")
                .atMost(TIMEOUT)
                .pollInterval(Duration.ofMillis(500))
                .until(() -> {
                    String until = stack.api()
                            .key(ADMIN_KEY)
                            .get("/api/v1/stats")
                            .json()
                            .path("countedUntil")
                            .stringValue(null);
                    return until != null && Instant.parse(until).isAfter(now);
                });
    }

    private void loadMysql(TestStack stack) throws IOException {
        Path dump = Files.createDirectories(stack.directory().root()).resolve("mysql.sql");
        try (InputStream in = new GZIPInputStream(Files.newInputStream(file("mysql.sql.gz")))) {
            String sql = new String(in.readAllBytes(), UTF_8);
            boolean mariaDb = stack.sql().number("SELECT VERSION() LIKE '%MariaDB%'") == 1;
            Files.writeString(dump, mariaDb ? sql.replace("utf8mb4_0900_ai_ci", "utf8mb4_general_ci") : sql);
        }
        run(mysqlClient(stack, Programs.require("mysql", "mariadb")).redirectInput(dump.toFile()));
        // No setting can make sessions or finished bulk edits last for years, so they are made new.
        long now = System.currentTimeMillis();
        stack.sql()
                .update(
                        "UPDATE SPRING_SESSION SET LAST_ACCESS_TIME = ?, EXPIRY_TIME = ? + MAX_INACTIVE_INTERVAL * 1000",
                        now,
                        now);
        stack.sql().update("UPDATE bulk_edit SET finished_at = ? WHERE finished_at IS NOT NULL", now);
    }

    private static void copySpool(Path from, Path to) throws IOException {
        Files.createDirectories(to);
        try (Stream<Path> files = Files.list(from)) {
            for (Path file : files.filter(path -> !path.endsWith("lock")).toList()) {
                Files.copy(file, to.resolve(file.getFileName()));
            }
        }
    }

    private static ProcessBuilder mysqlClient(TestStack stack, Path program, String... options) {
        MySqlAddress address = stack.wiring().mysql();
        List<String> line = new ArrayList<>(List.of(
                program.toString(),
                "--no-defaults",
                "--protocol=tcp",
                "-h" + address.host(),
                "-P" + address.port(),
                "-u" + address.username()));
        line.addAll(List.of(options));
        line.add(address.database());
        ProcessBuilder builder = new ProcessBuilder(line).redirectErrorStream(true);
        builder.environment().put("MYSQL_PWD", address.password());
        return builder;
    }

    private static void run(ProcessBuilder builder) throws IOException {
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException(builder.command().get(0) + " failed: " + output);
        }
    }

    @Override
    public String toString() {
        return folder.getFileName().toString();
    }
}
