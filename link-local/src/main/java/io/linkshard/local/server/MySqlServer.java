package io.linkshard.local.server;

import io.linkshard.local.process.ManagedProcess;
import io.linkshard.local.process.Ports;
import io.linkshard.local.process.Programs;
import io.linkshard.local.process.StackDirectory;
import io.linkshard.local.process.StartException;
import io.linkshard.local.process.Tuning;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A private MySQL or MariaDB. It reads none of the machine's option files and shares no socket with its servers. */
public final class MySqlServer extends ManagedProcess {
    private static final String NAME = "linkshard";

    // "loose-" marks an option that only one of MySQL and MariaDB knows.
    private static final List<String> OPTIONS = List.of(
            "--bind-address=" + Ports.LOOPBACK,
            "--socket=mysql.sock", // Relative to the data, whose full path may be too long for a socket's name.
            "--loose-mysqlx=OFF",
            "--skip-name-resolve",
            "--skip-log-bin",
            "--local-infile=ON",
            "--performance-schema=OFF",
            "--character-set-server=utf8mb4",
            "--max-connections=1000",
            "--max-allowed-packet=64M",
            "--innodb-buffer-pool-size=256M");
    private static final List<String> QUICK_OPTIONS = List.of(
            "--innodb-flush-log-at-trx-commit=2",
            "--loose-innodb-flush-method=nosync",
            "--innodb-doublewrite=0",
            "--innodb-file-per-table=0",
            "--innodb-use-native-aio=0",
            "--loose-innodb-log-writer-threads=OFF",
            "--loose-innodb-log-spin-cpu-abs-lwm=4000",
            "--innodb-stats-persistent=0");

    private final String password;
    private final Tuning tuning;
    private final List<String> extraOptions = new ArrayList<>();

    public MySqlServer(String name, StackDirectory stack, int port, String password, Tuning tuning) {
        super(name, stack, port);
        this.password = password;
        this.tuning = tuning;
    }

    public static MySqlAddress address(int port, String password) {
        return new MySqlAddress(Ports.LOOPBACK, port, NAME, password, NAME);
    }

    public MySqlAddress address() {
        return address(port(), password);
    }

    /** Adds options such as {@code --innodb-buffer-pool-size=1G}, which hold from the next start and win. */
    public MySqlServer options(String... options) {
        extraOptions.addAll(List.of(options));
        return this;
    }

    @Override
    protected List<String> prepare() throws IOException {
        Path program = program();
        Path data = directory().resolve("data");
        if (!Files.exists(data)) {
            // Under another name until it is whole, so that an interrupted first start leaves nothing half made.
            Path draft = directory().resolve("data.new");
            StackDirectory.delete(draft);
            runFirst(initialisation(program, draft));
            Files.move(draft, data);
        }
        Path accounts = directory().resolve("accounts.sql");
        StackDirectory.writePrivately(accounts, """
                CREATE DATABASE IF NOT EXISTS %1$s;
                CREATE USER IF NOT EXISTS '%1$s'@'127.0.0.1' IDENTIFIED BY '%2$s';
                ALTER USER '%1$s'@'127.0.0.1' IDENTIFIED BY '%2$s';
                GRANT ALL ON *.* TO '%1$s'@'127.0.0.1' WITH GRANT OPTION;
                ALTER USER 'root'@'localhost' IDENTIFIED BY '%2$s';
                """.formatted(NAME, password));

        List<String> command = commandOn(program, data);
        command.addAll(OPTIONS);
        command.addAll(List.of("--port=" + port(), "--init-file=" + accounts));
        command.addAll(extraOptions);
        return command;
    }

    @Override
    public boolean isReady() {
        if (!Ports.accepts(port())) {
            return false;
        }
        try (Connection connection = address().connect()) {
            return connection.isValid(5);
        } catch (SQLException e) {
            return false;
        }
    }

    /** The program that made the data, for as long as it exists: MySQL and MariaDB cannot read each other's files. */
    private Path program() throws IOException {
        Path note = directory().resolve("program");
        if (Files.exists(note) && Files.exists(directory().resolve("data"))) {
            Path earlier = Path.of(Files.readString(note));
            if (Files.isExecutable(earlier)) {
                return earlier;
            }
        }
        Path program = Programs.require("mysqld", "mariadbd").toRealPath();
        StackDirectory.writePrivately(note, program.toString());
        return program;
    }

    private List<String> initialisation(Path program, Path data) {
        if (!Programs.run(List.of(program.toString(), "--no-defaults", "--version"))
                .contains("MariaDB")) {
            List<String> command = commandOn(program, data);
            command.add("--initialize-insecure");
            return command;
        }
        Path installer = Stream.of("mariadb-install-db", "../bin/mariadb-install-db", "../scripts/mariadb-install-db")
                .map(program::resolveSibling)
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> new StartException("mariadb-install-db is missing beside " + program));
        // The script splits its arguments at spaces, hence the relative path.
        return List.of(
                installer.normalize().toString(),
                "--no-defaults",
                basedir(program),
                "--datadir=./" + data.getFileName(),
                "--skip-test-db",
                "--skip-name-resolve",
                "--force");
    }

    /** MariaDB would look where it was built to be installed, which is wrong for an unpacked download. */
    private static String basedir(Path program) {
        return "--basedir=" + program.resolve("../..").normalize();
    }

    private List<String> commandOn(Path program, Path data) {
        List<String> command =
                new ArrayList<>(List.of(program.toString(), "--no-defaults", basedir(program), "--datadir=" + data));
        if ("root".equals(System.getProperty("user.name"))) {
            command.add("--user=root");
        }
        if (tuning == Tuning.QUICK) {
            command.addAll(QUICK_OPTIONS);
        }
        return command;
    }
}
