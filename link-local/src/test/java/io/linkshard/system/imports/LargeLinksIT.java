package io.linkshard.system.imports;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.system.Http;
import io.linkshard.system.TestStack;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Links of 250 KB, of which two walks at once must not hold more than the heap. A soak run has the usual heap. */
class LargeLinksIT {
    private static final boolean SOAK = Boolean.getBoolean("soak");
    private static final int LINKS = SOAK ? 2_100 : 525;
    private static final int LINKS_A_BATCH = 15;
    private static final String LONG_URL = "https://example.com/" + "x".repeat(8_100);

    @Test
    void twoExportsAndAnImportOfLargeLinksFitInTheHeap() throws Exception {
        try (TestStack stack = TestStack.plan("large-links").build()) {
            stack.create().jvmOptions(SOAK ? "-Xmx1g" : "-Xmx256m");
            stack.start();
            Http api = stack.api().timeout(Duration.ofMinutes(3));
            for (int first = 0; first < LINKS; first += LINKS_A_BATCH) {
                api.post(
                                "/api/v1/batch",
                                Map.of(
                                        "links",
                                        IntStream.range(first, first + LINKS_A_BATCH)
                                                .mapToObj(LargeLinksIT::link)
                                                .toList()))
                        .expect(200);
            }

            CompletableFuture<Long> other =
                    CompletableFuture.supplyAsync(() -> exportedLines(stack), task -> new Thread(task).start());
            assertThat(List.of(exportedLines(stack), other.get())).containsOnly(LINKS + 1L);

            String file = IntStream.range(0, LINKS)
                    .mapToObj(i -> "https://example.com/,large" + i)
                    .collect(Collectors.joining("\n", "url,code\n", ""));
            Importer importer = new Importer(api);
            long dryRun = importer.start(file, "dryRun=true");
            assertThat(Importer.counts(importer.run(file, ""))).containsExactly(0, LINKS, 0);
            assertThat(Importer.counts(importer.ended(dryRun))).containsExactly(0, LINKS, 0);
        }
    }

    /** Disabled, so that its destinations stay out of the Redis that other tests use. */
    private static Map<String, Object> link(int number) {
        return Http.fields(
                "url",
                "https://example.com/",
                "code",
                "large" + number,
                "enabled",
                false,
                "rules",
                Collections.nCopies(20, Map.of("url", LONG_URL, "when", Map.of("os", List.of("ios")))),
                "variants",
                Collections.nCopies(10, Map.of("url", LONG_URL)));
    }

    private static long exportedLines(TestStack stack) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(stack.api().base() + "/api/v1/exports/links"))
                .header("Authorization", "Bearer " + stack.adminKey())
                .timeout(Duration.ofMinutes(3))
                .build();
        try (Stream<String> lines = HttpClient.newHttpClient()
                .sendAsync(request, HttpResponse.BodyHandlers.ofLines())
                .join()
                .body()) {
            return lines.count();
        }
    }
}
