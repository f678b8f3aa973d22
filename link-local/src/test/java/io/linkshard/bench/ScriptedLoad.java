package io.linkshard.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.local.process.Programs;
import io.linkshard.local.service.Service;
import io.linkshard.system.Metrics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** wrk with requests of a scenario's own, on whichever core is free: for scenarios in which the whole stack works. */
final class ScriptedLoad {
    private static final String COMPILING = "jvm_compilation_time_ms_total";

    private final Path script;
    private final int connections;

    ScriptedLoad(Path directory, String lua, int connections) throws IOException {
        script = Files.writeString(Files.createTempFile(directory, "load-", ".lua"), lua + Wrk.REPORT);
        this.connections = connections;
    }

    /** @param argument the script's {@code args[1]} */
    Wrk.Result run(String url, int seconds, String argument) {
        String output = Programs.run(List.of(
                Programs.require("wrk").toString(),
                "--threads=1",
                "--connections=" + connections,
                "--timeout=30s",
                "--duration=" + seconds + "s",
                "--script=" + script,
                url,
                "--",
                argument));
        Wrk.Result result = Wrk.Result.of(output);
        assertThat(result.refused() + result.failed())
                .as("requests that %s refused or dropped", url)
                .isZero();
        return result;
    }

    /** Repeats a burst of load until the service's JIT compiler is all but idle, or the time is up. */
    static void warmUp(Service service, int limitSeconds, Runnable burst) {
        long began = System.nanoTime();
        double compilingShare;
        do {
            long burstBegan = System.nanoTime();
            double before = Metrics.of(service).value(COMPILING);
            burst.run();
            compilingShare = (Metrics.of(service).value(COMPILING) - before) / 1000 / Bench.secondsSince(burstBegan);
        } while (compilingShare > 0.1 && Bench.secondsSince(began) < limitSeconds);
    }
}
