package io.linkshard.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.system.TestStack;
import io.linkshard.system.imports.Importer;
import java.io.BufferedWriter;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import tools.jackson.databind.JsonNode;

/**
 * A campaign's recipients in personal mode, against a tenth as many, on a 512 MB heap. All the while another client
 * makes single links, follows each at once, edits it and waits for the edit to hold. With {@code release=1} the last
 * release then does the same.
 */
final class ImportScenario implements Scenario {
    private static final int MAX_RATIO = 12;
    private static final int ROW_LIMIT = 5_000_000;

    private record Probe(double createMillis, double editHoldsMillis) {}

    private record Run(int rows, double acceptedSeconds, double seconds, double resultSeconds, List<Probe> probes) {}

    @Override
    public void run(Bench bench) throws Exception {
        int rows = bench.parameter("rows", 1_000_000);
        boolean release = bench.flag("release");
        double today = measureToday(bench, rows);
        if (release) {
            try (TestStack stack = bench.plan(true).build()) {
                bench.say("%nThe release");
                Importer importer = start(stack, rows);
                report(bench, measure(stack, importer, "small", Math.max(1, rows / 10)));
                bench.say(
                        "Time against the release's: %.2f",
                        today
                                / report(bench, measure(stack, importer, "large", rows))
                                        .seconds());
            }
        }
    }

    /** Starts the stack and warms it up. */
    private static Importer start(TestStack stack, int rows) throws Exception {
        stack.create().jvmOptions("-Xmx512m");
        stack.start();
        Importer importer = new Importer(stack.api().timeout(Duration.ofMinutes(10)));
        measure(stack, importer, "warm", Math.max(1, rows / 20));
        return importer;
    }

    /** Returns the seconds of the larger import. */
    private static double measureToday(Bench bench, int rows) throws Exception {
        try (TestStack stack = bench.plan().build()) {
            bench.say("Warming up");
            Importer importer = start(stack, rows);

            bench.say(
                    "%n%10s %9s %9s %8s %9s %16s %16s",
                    "rows", "accepted", "done", "rows/s", "result", "create p50/max", "edit p50/max");
            Run small = report(bench, measure(stack, importer, "small", Math.max(1, rows / 10)));
            Run large = report(bench, measure(stack, importer, "large", rows));
            double ratio = large.seconds() / small.seconds();
            bench.say("%nTen times the rows took %.1f times as long", ratio);

            long began = System.nanoTime();
            long exported = importer.api()
                            .get("/api/v1/exports/links?tag=small")
                            .expect(200)
                            .text()
                            .lines()
                            .count()
                    - 1;
            bench.say("The smaller import's links were found and exported in %.1f s", Bench.secondsSince(began));
            assertThat(exported).isEqualTo(small.rows());

            began = System.nanoTime();
            importer.send("example.com/a\n".repeat(ROW_LIMIT + 1), "").expect(413);
            bench.say("A file of %,d rows was refused in %.1f s", ROW_LIMIT + 1, Bench.secondsSince(began));

            assertThat(ratio).as("ratio of the times").isLessThanOrEqualTo(MAX_RATIO);
            assertThat(worst(large, Probe::editHoldsMillis))
                    .as("milliseconds until an edit held")
                    .isLessThanOrEqualTo(1_000);
            return large.seconds();
        }
    }

    private static Run measure(TestStack stack, Importer importer, String name, int rows) throws Exception {
        Path file = stack.directory().root().resolve(name + ".csv");
        try (BufferedWriter out = Files.newBufferedWriter(file)) {
            out.write("Name,Phone,URL\n");
            for (int i = 0; i < rows; i++) {
                out.write("Person " + i + ",+49" + (1_500_000_000L + i) + ",https://example.com/" + name
                        + "?utm_source=sms\n");
            }
        }
        long began = System.nanoTime();
        long id = importer.start(BodyPublishers.ofFile(file), "personal=true&tags=" + name);
        double accepted = Bench.secondsSince(began);
        List<Probe> probes = new ArrayList<>();
        JsonNode status = await().atMost(Duration.ofHours(1))
                .pollInterval(Duration.ofMillis(100))
                .until(
                        () -> {
                            probes.add(probe(stack, name + probes.size()));
                            return importer.status(id);
                        },
                        now -> !now.path("state").asString().equals("running"));
        double seconds = Bench.secondsSince(began);
        assertThat(Importer.counts(status)).as("%s", status).containsExactly(rows, 0, 0);

        began = System.nanoTime();
        String result = importer.result(status).text();
        double resultSeconds = Bench.secondsSince(began);
        assertThat(result.lines().filter(line -> line.contains(stack.baseUrl())).count())
                .isEqualTo(rows);
        String last = result.substring(result.lastIndexOf('/'), result.lastIndexOf(','));
        stack.visitor().head(last).expect(302);
        return new Run(rows, accepted, seconds, resultSeconds, probes);
    }

    /** The first visit also puts the link in the node's cache, which the edit then has to reach. */
    private static Probe probe(TestStack stack, String name) {
        String url = "https://example.com/probe/" + name;
        long began = System.nanoTime();
        String code = stack.api().shorten(url);
        double create = Bench.secondsSince(began);
        assertThat(stack.visitor().head("/" + code).expect(302).location()).isEqualTo(url);

        stack.api()
                .patch("/api/v1/links/" + code, Map.of("url", url + "/edited"))
                .expect(200);
        began = System.nanoTime();
        await().pollInterval(Duration.ofMillis(20))
                .until(() -> (url + "/edited")
                        .equals(stack.visitor().head("/" + code).location()));
        return new Probe(create * 1000, Bench.secondsSince(began) * 1000);
    }

    private static Run report(Bench bench, Run run) {
        bench.say(
                "%,10d %7.1f s %7.1f s %,8.0f %7.1f s %6.0f /%5.0f ms %6.0f /%5.0f ms",
                run.rows(),
                run.acceptedSeconds(),
                run.seconds(),
                run.rows() / run.seconds(),
                run.resultSeconds(),
                Bench.median(run.probes(), Probe::createMillis),
                worst(run, Probe::createMillis),
                Bench.median(run.probes(), Probe::editHoldsMillis),
                worst(run, Probe::editHoldsMillis));
        return run;
    }

    private static double worst(Run run, ToDoubleFunction<Probe> figure) {
        return run.probes().stream().mapToDouble(figure).max().orElseThrow();
    }
}
