package io.linkshard.create.analytics.clickhouse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.common.code.Shards;
import io.linkshard.create.TestDatabase;
import io.linkshard.create.analytics.store.ClickCopyStore;
import io.linkshard.create.analytics.store.ClickLogSettings;
import io.linkshard.create.analytics.store.ClickProgressStore;
import io.linkshard.create.analytics.store.ClickReader;
import io.linkshard.create.analytics.store.CopiedClickStore;
import io.linkshard.create.analytics.store.MySqlClickReader;
import io.linkshard.create.analytics.store.TestClicks;
import io.linkshard.create.platform.mysql.Servers;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import org.springframework.util.FileSystemUtils;
import org.springframework.util.unit.DataSize;

/** A private ClickHouse, and the beans that use it, beside the {@link TestDatabase}. Closing it switches ClickHouse off again. */
public final class TestClickHouse implements AutoCloseable {
    final ClickHouseSettings settings;
    final ClickHouse server;
    final ClickHouseLog log;
    final ClickHouseSchema schema;
    private final String password = UUID.randomUUID().toString();
    private final Path folder;
    private final Process process;
    private final ClickCopyJob job;
    final int port;

    public TestClickHouse() throws IOException {
        folder = Files.createTempDirectory("linkshard-clickhouse");
        Files.writeString(folder.resolve("password"), password);
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        process = new ProcessBuilder("clickhouse-local", "" + port)
                .directory(folder.toFile())
                .inheritIO()
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectInput(ProcessBuilder.Redirect.PIPE)
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
        await().atMost(Duration.ofMinutes(2))
                .failFast(() -> !process.isAlive())
                .ignoreException(ConnectException.class)
                .untilAsserted(() -> new Socket(InetAddress.getLoopbackAddress(), port).close());
        settings = settings("http://127.0.0.1:" + port, "linkshard", "", "");
        server = new ClickHouse(settings, new SimpleMeterRegistry());
        log = new ClickHouseLog(server, settings);
        schema = new ClickHouseSchema(server, settings);
        job = job(settings);
    }

    /** Runs the job, which the first time switches ClickHouse on. */
    public void copy() {
        job.run(false);
    }

    /** Inserts every row once more, and keeps ClickHouse from merging the repeats away. */
    public void repeatInserts() {
        server.execute(new ClickHouseQuery("SYSTEM STOP MERGES"));
        long before = number("SELECT count() FROM linkshard.clicks");
        TestDatabase.jdbc().update("UPDATE click_copy SET after_id = '', complete = FALSE");
        copy();
        assertThat(number("SELECT count() FROM linkshard.clicks")).isGreaterThan(before + before / 3);
    }

    /** Fails unless ClickHouse is the one that will answer. */
    public ClickReader reader() {
        ClickCopyStore copies = TestDatabase.bean(ClickCopyStore.class);
        assertThat(copies.find(Shards.all()).orElseThrow().complete()).isTrue();
        return new ClickHouseReader(
                settings,
                log,
                new ClickHouseCounter(server, log),
                TestDatabase.bean(MySqlClickReader.class),
                copies,
                TestDatabase.bean(CopiedClickStore.class));
    }

    @Override
    public void close() {
        TestDatabase.bean(ClickCopyStore.class).switchOff();
        server.close();
        process.destroyForcibly().onExit().join();
        FileSystemUtils.deleteRecursively(folder.toFile());
    }

    long number(String select, Object... values) {
        return server.list(
                        new ClickHouseQuery("SELECT toInt64(ifNull((" + select + "), 0))", values),
                        row -> row.getLong(1))
                .get(0);
    }

    ClickHouseSettings settings(String url, String database, String caCertificate, String cluster) {
        return new ClickHouseSettings(
                url,
                "linkshard",
                password,
                database,
                caCertificate,
                cluster,
                Duration.ofMinutes(1),
                DataSize.ofGigabytes(1),
                Duration.ofDays(7));
    }

    /** With a retention that has removed what is from before this time's day. */
    ClickArchive archive(Instant keptFrom) {
        Clock clock = Clock.systemUTC();
        return new ClickArchive(
                settings,
                new ClickLogSettings(Duration.between(keptFrom, clock.instant()), 1, false),
                server,
                log,
                TestDatabase.bean(ClickCopyStore.class),
                TestDatabase.bean(CopiedClickStore.class),
                TestDatabase.bean(ClickProgressStore.class),
                clock);
    }

    ClickCopyJob job(ClickHouseSettings chosen) {
        return new ClickCopyJob(
                chosen,
                server,
                new ClickHouseSchema(server, chosen),
                archive(TestClicks.START.minus(Duration.ofDays(60))),
                TestDatabase.bean(Servers.class),
                TestDatabase.bean(ClickCopyStore.class),
                TestDatabase.bean(CopiedClickStore.class),
                TestDatabase.bean(ClickProgressStore.class),
                Clock.systemUTC(),
                new SimpleMeterRegistry());
    }
}
