package io.linkshard.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.local.service.Service;
import io.linkshard.system.Http;
import io.linkshard.system.Metrics;
import io.linkshard.system.TestStack;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * How soon a redirect node is ready with a class archive, against a plain {@code java -jar}, and how much memory it
 * holds with its cache filled. The archive is an AOT cache from Java 25 on, and a CDS archive before.
 */
final class NodeScenario implements Scenario {
    private static final int ROUNDS = 3;

    /** A heap with little room beside the links. An older Java passes over the options that it does not know. */
    private static final String[] SMALL = {
        "-XX:+IgnoreUnrecognizedVMOptions",
        "-XX:+UseSerialGC",
        "-Xmx112m",
        "-Xmn16m",
        "-XX:+UseCompactObjectHeaders",
        "-XX:TrimNativeHeapInterval=1000",
        "-Dlink.node-cache.size=40MB"
    };

    @Override
    public void run(Bench bench) throws Exception {
        int count = bench.parameter("links", 100_000);
        try (TestStack stack = bench.plan().start()) {
            Service plain = stack.redirect();
            plain.stop();
            Service archived = withArchive(stack);
            List<Double> baseline = new ArrayList<>();
            List<Double> measured = new ArrayList<>();
            for (int round = 0; round < ROUNDS; round++) {
                baseline.add(secondsToReady(plain));
                measured.add(secondsToReady(archived));
            }
            double slow = Bench.median(baseline, Double::doubleValue);
            double quick = Bench.median(measured, Double::doubleValue);
            bench.say("With the archive, the node runs with %s", String.join(" ", SMALL));
            bench.say("Ready: %.2f s plain, %.2f s with the archive; ratio %.2f", slow, quick, quick / slow);

            Set<String> codes = BenchLinks.create(stack.api(), count).keySet();
            archived.start();
            Http visitor = new Http(archived.url()).header("User-Agent", "curl/8.5.0");
            BenchLinks.inParallel(
                    codes, code -> visitor.get("/" + code).expect(302).status());
            new Wrk(stack.directory().root(), codes, Cores.available().load()).run(archived.url(), 10);
            assertThat(Metrics.of(archived).value("link_cache_entries"))
                    .as("links held")
                    .isEqualTo(count);
            bench.say(
                    "Resident with %,d links held, after 10 s of full load: %d MB",
                    count, ResourceUsage.residentMegabytes(archived));
        }
    }

    /** A node that has the archive which another left on its way out. */
    private static Service withArchive(TestStack stack) {
        Path archive = stack.directory().root().resolve("redirect.archive");
        boolean aot = Runtime.version().feature() >= 25;
        Service trainee = stack.addRedirect()
                .jvmOptions(SMALL)
                .jvmOptions((aot ? "-XX:AOTCacheOutput=" : "-XX:ArchiveClassesAtExit=") + archive);
        trainee.start();
        new Http(trainee.url())
                .get("/" + stack.api().shorten("https://example.com/training"))
                .expect(302);
        ProcessHandle process = ProcessHandle.of(trainee.pid()).orElseThrow();
        process.destroy();
        await().atMost(Duration.ofMinutes(5)).until(() -> !process.isAlive());
        assertThat(archive).exists();
        return stack.addRedirect()
                .jvmOptions(SMALL)
                .jvmOptions((aot ? "-XX:AOTCache=" : "-XX:SharedArchiveFile=") + archive);
    }

    private static double secondsToReady(Service node) {
        long began = System.nanoTime();
        node.start();
        double seconds = Bench.secondsSince(began);
        node.stop();
        return seconds;
    }
}
