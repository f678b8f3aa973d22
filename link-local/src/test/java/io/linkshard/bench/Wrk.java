package io.linkshard.bench;

import io.linkshard.local.process.Programs;
import io.linkshard.local.service.Service;
import io.linkshard.system.Metrics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** wrk on one core, visiting codes in a fixed random order over 64 connections, with a phone's headers. */
final class Wrk {
    private static final String COMPILING = "jvm_compilation_time_ms_total";
    /** The end of a script, which prints what {@link Result#of} reads. */
    static final String REPORT = """
            function done(summary, latency)
              local e = summary.errors
              print(string.format("result %d %d %d %d %d %d", summary.requests, summary.duration,
                latency:percentile(50), latency:percentile(99), e.status, e.connect + e.read + e.write + e.timeout))
            end
            """;

    private static final String SCRIPT = """
            local requests, count = {}, 0
            function init(args)
              wrk.headers["User-Agent"] = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15"
                .. " (KHTML, like Gecko) Version/17.5 Mobile/15E148 Safari/604.1"
              wrk.headers["Accept-Language"] = "en-GB,en;q=0.9"
              for code in io.lines(args[1]) do
                count = count + 1
                requests[count] = wrk.format("GET", "/" .. code)
              end
              math.randomseed(1)
            end
            function request()
              return requests[math.random(count)]
            end
            """;

    /** One run. {@code refused} counts answers of 400 and above, {@code failed} socket errors and timeouts. */
    record Result(long requests, double rate, double p50Millis, double p99Millis, long refused, long failed) {
        static Result of(String output) {
            long[] figures = output.lines()
                    .filter(line -> line.startsWith("result "))
                    .flatMap(line -> List.of(line.split(" ", -1)).stream().skip(1))
                    .mapToLong(Long::parseLong)
                    .toArray();
            return new Result(
                    figures[0],
                    figures[0] * 1e6 / figures[1],
                    figures[2] / 1e3,
                    figures[3] / 1e3,
                    figures[4],
                    figures[5]);
        }
    }

    private final Path script;
    private final Path codes;
    private final int core;

    Wrk(Path directory, Collection<String> codes, int core) throws IOException {
        this.script = Files.writeString(directory.resolve("wrk.lua"), SCRIPT + REPORT);
        this.codes = Files.write(Files.createTempFile(directory, "codes-", ".txt"), codes);
        this.core = core;
    }

    /**
     * Loads a service until its JIT compiler is all but idle, or the time is up. On one core that takes a while, since
     * the compiler shares the core with the requests.
     */
    List<Result> warmUp(Service service, int limitSeconds) {
        int burst = Math.min(3, limitSeconds);
        List<Result> bursts = new ArrayList<>();
        double compilingMillis;
        do {
            double before = Metrics.of(service).value(COMPILING);
            bursts.add(run(service.url(), burst));
            compilingMillis = Metrics.of(service).value(COMPILING) - before;
        } while (compilingMillis > 0.1 * burst * 1000 && bursts.size() * burst < limitSeconds);
        return bursts;
    }

    Result run(String url, int seconds) {
        String output = Programs.run(List.of(
                "taskset",
                "-c",
                Integer.toString(core),
                Programs.require("wrk").toString(),
                "--threads=1",
                "--connections=64",
                "--timeout=10s",
                "--duration=" + seconds + "s",
                "--script=" + script,
                url,
                "--",
                codes.toString()));
        return Result.of(output);
    }
}
