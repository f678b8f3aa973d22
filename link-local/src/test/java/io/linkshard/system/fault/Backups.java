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
        return dump(stack, stack.mysqlServer(index));
    }

    static Path dump(TestStack stack, MySqlServer server, String... more) {
        Path file = stack.directory().root().resolve("backup.sql");
        List<String> options = new ArrayList<>(List.of("--single-transaction", "--hex-blob", "--result-file=" + file));
        options.addAll(List.of(more));
        Faults.run(client(Programs.require("mysqldump", "mariadb-dump"), server, options), 0);
        return file;
    }

    static void load(Path backup, MySqlServer server) {
        Faults.run(
                client(Programs.require("mysql", "mariadb"), server, List.of()).redirectInput(backup.toFile()), 0);
    }

    private static ProcessBuilder client(Path program, MySqlServer server, List<String> options) {
        List<String> line = new ArrayList<>(
                List.of(program.toString(), "--no-defaults", "-h127.0.0.1", "-P" + server.port(), "-ulinkshard"));
        line.addAll(options);
        line.add("linkshard");
        ProcessBuilder builder = new ProcessBuilder(line);
        builder.environment().put("MYSQL_PWD", server.address().password());
        return builder;
    }
}
