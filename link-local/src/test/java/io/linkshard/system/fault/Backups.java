package io.linkshard.system.fault;

import io.linkshard.local.process.Programs;
import io.linkshard.local.server.MySqlServer;
import io.linkshard.system.TestStack;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Copies a database with MySQL's own clients, as docs/operations.md tells an operator to. */
final class Backups {
    private Backups() {}

    static Path dump(TestStack stack, int index) {
        MySqlServer server = stack.mysqlServer(index);
        Path file = stack.directory().root().resolve("backup.sql");
        Faults.run(
                client(
                        Programs.require("mysqldump", "mariadb-dump"),
                        server,
                        "--single-transaction",
                        "--hex-blob",
                        "--result-file=" + file),
                0);
        return file;
    }

    static void load(Path backup, MySqlServer server) {
        Faults.run(client(Programs.require("mysql", "mariadb"), server).redirectInput(backup.toFile()), 0);
    }

    private static ProcessBuilder client(Path program, MySqlServer server, String... options) {
        List<String> line = new ArrayList<>(
                List.of(program.toString(), "--no-defaults", "-h127.0.0.1", "-P" + server.port(), "-ulinkshard"));
        line.addAll(List.of(options));
        line.add("linkshard");
        ProcessBuilder builder = new ProcessBuilder(line);
        builder.environment().put("MYSQL_PWD", server.address().password());
        return builder;
    }
}
