package io.linkshard.create;

import static org.awaitility.Awaitility.await;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.util.FileSystemUtils;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.mysql.MySQLContainer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * An empty database for this JVM. Its server is that of {@code bin/run --servers} if {@code LINK_TEST_SERVERS} names
 * its data directory, else a container if a Docker engine answers, else a private process.
 *
 * @param discard removes the database, and its server if that was started for it
 */
record TestMysql(String url, String username, String password, Runnable discard) {

    static TestMysql create() {
        String lender = System.getenv().getOrDefault("LINK_TEST_SERVERS", "");
        if (!lender.isEmpty()) {
            return borrow(Path.of(lender));
        }
        try {
            return DockerClientFactory.instance().isDockerAvailable() ? container() : process();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    private static TestMysql borrow(Path directory) {
        JsonNode stack = JsonMapper.shared().readTree(directory.resolve("stack.json"));
        JsonNode secrets = JsonMapper.shared().readTree(directory.resolve("secrets.json"));
        int port = stack.at("/mysql/port").asInt();
        String password = secrets.get("mysqlPassword").asString();
        String database = "t" + UUID.randomUUID().toString().substring(0, 8);
        String server = url("127.0.0.1", port, "");
        execute(server, "linkshard", password, "CREATE DATABASE " + database);
        return new TestMysql(
                url("127.0.0.1", port, database),
                "linkshard",
                password,
                () -> execute(server, "linkshard", password, "DROP DATABASE " + database));
    }

    private static TestMysql container() {
        MySQLContainer mysql = new MySQLContainer("mysql:8.4")
                .withUsername("root")
                .withPassword(UUID.randomUUID().toString())
                .withCommand("--skip-log-bin", "--local-infile=ON", "--innodb-flush-log-at-trx-commit=2");
        mysql.start();
        return new TestMysql(
                url(mysql.getHost(), mysql.getFirstMappedPort(), mysql.getDatabaseName()),
                "root",
                mysql.getPassword(),
                mysql::stop);
    }

    private static TestMysql process() throws IOException, InterruptedException {
        Path program = serverProgram();
        Path folder = Files.createTempDirectory("linkshard-mysql");
        File log = folder.resolve("mysql.log").toFile();
        List<String> place = List.of(
                "--no-defaults", "--basedir=" + program.resolve("../..").normalize(), "--datadir=" + folder + "/data");
        List<String> server = new ArrayList<>(List.of(program.toString()));
        server.addAll(place);
        server.addAll(List.of(
                "--user=" + System.getProperty("user.name"),
                "--skip-log-bin",
                "--local-infile=ON",
                "--performance-schema=OFF",
                "--character-set-server=utf8mb4",
                "--innodb-flush-log-at-trx-commit=2",
                "--loose-innodb-flush-method=nosync",
                "--innodb-doublewrite=0",
                "--innodb-file-per-table=0",
                "--innodb-use-native-aio=0"));

        Stream<String> initialise = Stream.of(
                        "mariadb-install-db", "../bin/mariadb-install-db", "../scripts/mariadb-install-db")
                .map(program::resolveSibling)
                .filter(installer -> program.endsWith("mariadbd") && Files.isExecutable(installer))
                .findFirst()
                .map(installer -> Stream.concat(Stream.of(installer.toString()), place.stream()))
                .orElseGet(() -> Stream.concat(server.stream(), Stream.of("--initialize-insecure")));
        if (start(initialise.toList(), log).waitFor() != 0) {
            throw new IllegalStateException("MySQL could not make its data directory. See " + log);
        }

        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        String password = UUID.randomUUID().toString();
        Path accounts = Files.writeString(folder.resolve("accounts.sql"), """
                CREATE DATABASE linkshard;
                CREATE USER 'linkshard'@'127.0.0.1' IDENTIFIED BY '%1$s';
                GRANT ALL ON *.* TO 'linkshard'@'127.0.0.1';
                ALTER USER 'root'@'localhost' IDENTIFIED BY '%1$s';
                """.formatted(password));
        server.addAll(List.of(
                "--bind-address=127.0.0.1",
                "--port=" + port,
                "--socket=mysql.sock",
                "--loose-mysqlx=OFF",
                "--skip-name-resolve",
                "--init-file=" + accounts));
        Process process = start(server, log);
        String url = url("127.0.0.1", port, "linkshard");
        try {
            await("MySQL, which logs to " + log)
                    .atMost(Duration.ofMinutes(2))
                    .failFast(() -> !process.isAlive())
                    .ignoreException(IllegalStateException.class)
                    .untilAsserted(() -> execute(url, "linkshard", password, "DO 1"));
        } catch (RuntimeException e) {
            process.destroyForcibly();
            throw e;
        }
        return new TestMysql(url, "linkshard", password, () -> {
            process.destroyForcibly().onExit().join();
            FileSystemUtils.deleteRecursively(folder.toFile());
        });
    }

    private static Path serverProgram() throws IOException {
        return Stream.of((System.getenv("PATH") + File.pathSeparator + "/usr/sbin").split(File.pathSeparator))
                .flatMap(folder -> Stream.of(Path.of(folder, "mysqld"), Path.of(folder, "mariadbd")))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("mysqld is not on the PATH. bin/test installs it."))
                .toRealPath();
    }

    private static Process start(List<String> command, File log) throws IOException {
        return new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log))
                .start();
    }

    private static String url(String host, int port, String database) {
        return "jdbc:mysql://%s:%d/%s?sslMode=DISABLED&allowPublicKeyRetrieval=true".formatted(host, port, database);
    }

    private static void execute(String url, String username, String password, String sql) {
        try (Connection connection = DriverManager.getConnection(url, username, password);
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw new IllegalStateException(sql + " failed on " + url, e);
        }
    }
}
