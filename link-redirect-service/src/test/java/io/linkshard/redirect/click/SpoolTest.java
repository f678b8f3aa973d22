package io.linkshard.redirect.click;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.linkshard.common.Json;
import io.linkshard.common.code.Shards;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.util.unit.DataSize;

class SpoolTest {
    @TempDir
    Path dir;

    private ClickMetrics metrics;

    @Test
    void clicksComeBackInOrderAfterARestart() throws IOException {
        try (Spool spool = open(DataSize.ofMegabytes(100))) {
            for (int from = 0; from < 30_000; from += 1000) {
                spool.append(encoded(from, from + 1000));
            }
        }
        try (Spool spool = open(DataSize.ofMegabytes(100))) {
            spool.append(encoded(30_000, 30_001));
            assertThat(spool.clicks()).isEqualTo(30_001);
            assertThat(metrics.recovered.count()).isEqualTo(30_000);
            assertThat(drain(spool)).isEqualTo(texts(encoded(0, 30_001)));
            assertThat(metrics.published.count()).isEqualTo(30_001);
        }
        try (Stream<Path> left = Files.list(dir)) {
            assertThat(left).containsExactly(dir.resolve("lock"));
        }
    }

    @Test
    void aCrashInMidWriteCostsOnlyTheTornClick() throws IOException {
        Files.writeString(
                dir.resolve("000000000007.clicks"),
                "05 {\"n\":1}\n\0\0\0\0\0\n62 {\"n\":2}\n09 {\"n\"",
                StandardOpenOption.CREATE);

        try (Spool spool = open(DataSize.ofMegabytes(1))) {
            assertThat(spool.clicks()).isEqualTo(2);
            assertThat(drain(spool)).containsExactly("5 {\"n\":1}", "62 {\"n\":2}");
        }
    }

    @Test
    void aFullSpoolCountsWhatItDropsAndTakesClicksAgainOnceSent() throws IOException {
        try (Spool spool =
                open(DataSize.ofBytes(10L * SpoolSegment.sizeOf(encoded(0, 1).get(0))))) {
            spool.append(encoded(0, 25));
            assertThat(metrics.spoolFull.count()).isEqualTo(15);
            assertThat(drain(spool)).isEqualTo(texts(encoded(0, 10)));

            spool.append(encoded(25, 26));
            assertThat(spool.clicks()).isEqualTo(1);
        }
    }

    @Test
    void writesTheReleasedFileNamesAndBytes() throws IOException {
        byte[] lines = "05 {\"code\":\"抽奖\"}\n62 {}\n".getBytes(UTF_8);
        try (Spool spool = open(DataSize.ofMegabytes(1))) {
            spool.append(List.of(
                    new EncodedClick(5, "{\"code\":\"抽奖\"}".getBytes(UTF_8)),
                    new EncodedClick(62, "{}".getBytes(UTF_8))));
            assertThat(dir.resolve("000000000000.clicks")).hasBinaryContent(lines);
        }
        assertThat(dir.resolve("000000000000-2.clicks")).hasBinaryContent(lines);
    }

    @Test
    void readsTheReleasedFilesSealedOrNot() throws IOException {
        Files.writeString(dir.resolve("000000000003-2.clicks"), "05 {\"code\":\"抽奖\"}\n62 {}\n");
        Files.writeString(dir.resolve("000000000004.clicks"), "00 {\"n\":3}\n");

        try (Spool spool = open(DataSize.ofMegabytes(1))) {
            assertThat(spool.clicks()).isEqualTo(3);
            assertThat(drain(spool)).containsExactly("5 {\"code\":\"抽奖\"}", "62 {}", "0 {\"n\":3}");
        }
    }

    @Test
    void aFileThatLacksSomeOfItsClicksIsSetAside() throws IOException {
        String damaged = "05 {\"n\":1}\n\0\0\0\"n\":2}\n";
        Files.writeString(dir.resolve("000000000003-2.clicks"), damaged);

        try (Spool spool = open(DataSize.ofMegabytes(1))) {
            assertThat(drain(spool)).containsExactly("5 {\"n\":1}");
            assertThat(metrics.spoolFailed.count()).isOne();
        }
        try (Spool spool = open(DataSize.ofMegabytes(1))) {
            assertThat(spool.clicks()).isZero();
        }
        assertThat(dir.resolve("000000000003-2.clicks.damaged")).hasContent(damaged);
    }

    @Test
    void twoNodesCannotShareASpool() throws IOException {
        try (Spool unused = open(DataSize.ofMegabytes(1))) {
            assertThatThrownBy(() -> open(DataSize.ofMegabytes(1)))
                    .hasMessageContainingAll("link.spool.dir", "another node");
        }
    }

    private Spool open(DataSize size) {
        MeterRegistry meters = new SimpleMeterRegistry();
        metrics = new ClickMetrics(meters);
        return new Spool(new SpoolSettings(dir.toString(), size, Duration.ZERO), metrics, meters);
    }

    private static List<String> drain(Spool spool) throws IOException {
        List<String> sent = new ArrayList<>();
        for (SpoolSegment segment = spool.oldest(); segment != null; segment = spool.oldest()) {
            List<EncodedClick> encoded = segment.read();
            sent.addAll(texts(encoded));
            spool.remove(segment, encoded.size());
        }
        return sent;
    }

    private static List<EncodedClick> encoded(int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(n -> new EncodedClick(n % Shards.COUNT, Json.write(Map.of("n", "%200d\n".formatted(n)))))
                .toList();
    }

    private static List<String> texts(List<EncodedClick> encoded) {
        return encoded.stream()
                .map(encodedClick -> encodedClick.shard() + " " + new String(encodedClick.json(), UTF_8))
                .toList();
    }
}
