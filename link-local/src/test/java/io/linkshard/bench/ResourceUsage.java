package io.linkshard.bench;

import io.linkshard.local.process.ManagedProcess;
import io.linkshard.system.TestSql;
import io.linkshard.system.TestStack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** What the processes of a stack have used: processor time, memory and disk. */
final class ResourceUsage {
    private ResourceUsage() {}

    static Duration cpu(ManagedProcess process) {
        return cpu(ProcessHandle.of(process.pid()).orElseThrow());
    }

    static Duration cpu(ProcessHandle process) {
        return process.info().totalCpuDuration().orElseThrow();
    }

    static long residentMegabytes(ManagedProcess process) throws IOException {
        return Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
                .filter(line -> line.startsWith("VmRSS:"))
                .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024)
                .findFirst()
                .orElseThrow();
    }

    /** The pages, indexes included, of the tables whose whole names match. */
    static long tableBytes(TestSql sql, String names) {
        String tables = " FROM information_schema.tables WHERE table_schema = DATABASE() AND table_name REGEXP ?";
        String whole = "^(" + names + ")$";
        List<String> found = sql.rows("SELECT table_name AS name" + tables, whole).stream()
                .map(row -> row.get("name").toString())
                .toList();
        sql.rows("ANALYZE TABLE " + String.join(", ", found));
        return sql.number("SELECT SUM(data_length + index_length)" + tables, whole);
    }

    /** Pages that InnoDB did not find in its buffer pool, and those that it read ahead. */
    static long pageReads(TestSql sql) {
        return Long.parseLong(sql.rows("SHOW GLOBAL STATUS LIKE 'Innodb_pages_read'")
                .get(0)
                .get("Value")
                .toString());
    }

    static long redisBytes(TestStack stack) {
        return stack.redis()
                .info("memory")
                .lines()
                .filter(line -> line.startsWith("used_memory:"))
                .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                .sum();
    }

    /** The segments of the click topic. */
    static long topicBytes(TestStack stack) throws IOException {
        try (Stream<Path> files = Files.walk(stack.kafkaServer().directory())) {
            return files.filter(file -> file.toString().endsWith(".log")
                            && file.getParent().getFileName().toString().startsWith(stack.topic() + "-"))
                    .mapToLong(file -> file.toFile().length())
                    .sum();
        }
    }
}
