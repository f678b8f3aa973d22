package io.linkshard.bench;

import io.linkshard.local.process.ManagedProcess;
import io.linkshard.local.process.Programs;
import io.linkshard.local.process.StartException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One core for the server being measured and another for everything else, out of those this process may use. */
record Cores(int server, int load, String all) {
    static Cores available() throws IOException {
        String all = Files.readAllLines(Path.of("/proc/self/status")).stream()
                .filter(line -> line.startsWith("Cpus_allowed_list:"))
                .map(line -> line.substring(line.indexOf(':') + 1).strip())
                .findFirst()
                .orElseThrow();
        int[] cores = Stream.of(all.split(",", -1))
                .map(range -> range.split("-", -1))
                .flatMapToInt(ends ->
                        IntStream.rangeClosed(Integer.parseInt(ends[0]), Integer.parseInt(ends[ends.length - 1])))
                .toArray();
        if (cores.length < 2) {
            throw new StartException("The benchmarks need two cores.");
        }
        // The first and the last are the least likely to be two threads of one physical core.
        return new Cores(cores[0], cores[cores.length - 1], all);
    }

    /** Moves running processes to the load generator's core. */
    void keepOffServer(List<? extends ManagedProcess> processes) {
        processes.forEach(process -> move(process, Integer.toString(load)));
    }

    void release(List<? extends ManagedProcess> processes) {
        processes.forEach(process -> move(process, all));
    }

    private static void move(ManagedProcess process, String cores) {
        List<String> command = List.of("taskset", "-a", "-p", "-c", cores, Long.toString(process.pid()));
        try {
            Programs.run(command);
        } catch (StartException e) {
            Programs.run(command); // It fails if one of the threads ends meanwhile.
        }
    }
}
