package io.linkshard.create.transfer.imports;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.util.unit.DataSize;

/** Reads a dump in a JVM of its own, whose heap is smaller than the file. */
class LargeDumpTest {
    private static final int ROWS = 1_000_000;

    @Test
    void aMillionRowsInOneStatementAreStreamed(@TempDir Path folder) throws IOException, InterruptedException {
        Path dump = folder.resolve("dump.sql");
        Path output = folder.resolve("output");
        try (Writer text = Files.newBufferedWriter(dump)) {
            text.write("INSERT INTO yourls_url VALUES ");
            for (int i = 0; i < ROWS; i++) {
                text.write((i == 0 ? "" : ",") + "('k" + i + "','https://example.com/" + i
                        + "','A page','2023-01-02 03:04:05','192.0.2.1',5)");
            }
        }

        Process reader = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx64m",
                        "-XX:+UseSerialGC",
                        "-cp",
                        System.getProperty("java.class.path"),
                        getClass().getName(),
                        dump.toString())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            assertThat(reader.waitFor(10, TimeUnit.MINUTES)).isTrue();
        } finally {
            reader.destroyForcibly();
        }

        assertThat(Files.size(dump)).isGreaterThan(64 << 20);
        assertThat(Files.readString(output)).contains("Staged " + ROWS + " rows");
    }

    public static void main(String[] arguments) throws IOException {
        ImportSettings settings = new ImportSettings(ROWS, DataSize.ofGigabytes(1), Duration.ofDays(1), 1);
        try (FileAnalyzer analyzer = FileAnalyzer.of(Path.of(arguments[0]), ParsedFile.options(), settings);
                StagedBatches batches = new StagedBatches(1_000)) {
            analyzer.read(batches::add);
            analyzer.readClicks(batches::add);
            batches.finish();
            System.out.println("Staged " + analyzer.rows() + " rows");
        }
    }
}
