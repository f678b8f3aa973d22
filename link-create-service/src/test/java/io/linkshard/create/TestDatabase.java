package io.linkshard.create;

import io.linkshard.create.platform.mysql.MysqlStartup;
import io.linkshard.create.platform.mysql.Servers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.AbstractApplicationContext;
import org.springframework.context.support.DefaultLifecycleProcessor;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * The service's beans on a real, migrated MySQL and nothing else, for tests of stores. A bean is made when a test first
 * asks for it. No web server, job, relay or consumer is started, and there is no Redis or Kafka.
 *
 * <p>All tests in a JVM share the one database, so each keeps to its own {@link #newId() ids}, names and codes.
 */
public final class TestDatabase {

    private static final FutureTask<ConfigurableApplicationContext> CONTEXT = new FutureTask<>(TestDatabase::open);
    private static final AtomicLong IDS = new AtomicLong(1_000_000);

    /** Holds a port that nobody listens on, which stands for Redis and Kafka. */
    private static final Socket NO_SERVER = new Socket();

    private TestDatabase() {}

    public static <T> T bean(Class<T> type) {
        CONTEXT.run();
        try {
            return CONTEXT.get().getBean(type);
        } catch (ExecutionException | InterruptedException e) {
            throw new IllegalStateException("The test database did not open.", e);
        }
    }

    /** Plain SQL on the physical tables, to arrange or check what a store has no method for. */
    public static JdbcTemplate jdbc() {
        return bean(Servers.class).main().jdbc();
    }

    /** A number that no other test has, and that no table hands out: for a workspace, a user or part of a name. */
    public static long newId() {
        return IDS.incrementAndGet();
    }

    private static ConfigurableApplicationContext open() {
        TestMysql mysql = TestMysql.create();
        // Spring runs these handlers after it has closed the context.
        SpringApplication.getShutdownHandlers().add(mysql.discard());
        String noServer = "127.0.0.1:" + closedPort();
        ConfigurableApplicationContext context = new SpringApplicationBuilder(CreateService.class)
                .web(WebApplicationType.NONE)
                .lazyInitialization(true)
                .initializers(TestDatabase::startNothing)
                .run(
                        "--link.mysql.url=" + mysql.url(),
                        "--link.mysql.username=" + mysql.username(),
                        "--link.mysql.password=" + mysql.password(),
                        "--link.redis.url=redis://" + noServer,
                        "--link.kafka.bootstrap-servers=" + noServer,
                        "--link.base-url=http://localhost:8080",
                        "--link.internal.secret=" + "s".repeat(48),
                        "--link.admin.api-key=ls_" + "k".repeat(40),
                        "--link.admin.password=the administrator's password",
                        "--logging.level.root=warn");
        MysqlStartup storage = context.getBean(MysqlStartup.class);
        storage.start();
        if (!storage.awaitReady(Duration.ofMinutes(4))) {
            throw new IllegalStateException("MySQL was not migrated. The log says why.");
        }
        return context;
    }

    private static void startNothing(ConfigurableApplicationContext context) {
        var processor = new DefaultLifecycleProcessor() {
            @Override
            public void onRefresh() {}

            @Override
            public void onClose() {}
        };
        context.getBeanFactory().registerSingleton(AbstractApplicationContext.LIFECYCLE_PROCESSOR_BEAN_NAME, processor);
    }

    private static int closedPort() {
        try {
            NO_SERVER.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            return NO_SERVER.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
