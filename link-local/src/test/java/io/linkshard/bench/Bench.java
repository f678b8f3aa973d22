package io.linkshard.bench;

import io.linkshard.local.process.Ports;
import io.linkshard.local.process.Programs;
import io.linkshard.local.process.StartException;
import io.linkshard.local.process.Tuning;
import io.linkshard.local.server.ClickHouseServer;
import io.linkshard.local.service.Service;
import io.linkshard.system.StackPlan;
import io.linkshard.system.TestStack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The main class of {@code bin/bench}, and what it hands a scenario: its parameters, a stack and the output. */
public final class Bench {
    private final String scenario;
    private final Map<String, Integer> parameters = new HashMap<>();

    private Bench(String[] args) {
        scenario = args[0];
        for (String argument : List.of(args).subList(1, args.length)) {
            if (!argument.matches("[a-z-]+=[1-9][0-9]{0,8}")) {
                throw new StartException(
                        "A parameter is a name and a positive number, such as seconds=10: " + argument);
            }
            int equals = argument.indexOf('=');
            parameters.put(argument.substring(0, equals), Integer.parseInt(argument.substring(equals + 1)));
        }
    }

    public static void main(String[] args) {
        int status = 1;
        try {
            String name = Pattern.compile("(?:^|-)(.)")
                    .matcher(args[0])
                    .replaceAll(initial -> initial.group(1).toUpperCase(Locale.ROOT));
            Scenario scenario = Class.forName(Bench.class.getPackageName() + "." + name + "Scenario")
                    .asSubclass(Scenario.class)
                    .getDeclaredConstructor()
                    .newInstance();
            Bench bench = new Bench(args);
            System.out.println(args[0] + ": " + machine());
            scenario.run(bench);
            status = 0;
        } catch (StartException | AssertionError e) {
            System.err.println(e.getMessage());
        } catch (Exception e) {
            e.printStackTrace(System.err);
        }
        System.exit(status);
    }

    /** A {@code name=value} from the command line. Read all of them before {@link #plan()}. */
    int parameter(String name, int fallback) {
        Integer given = parameters.remove(name);
        return given == null ? fallback : given;
    }

    /** A stack with servers of its own, durable commits and the optimising compiler. */
    StackPlan plan() {
        if (!parameters.isEmpty()) {
            throw new StartException(scenario + " has no parameter " + String.join(" or ", parameters.keySet()) + ".");
        }
        return TestStack.plan("bench-" + scenario).ownServers().tuning(Tuning.FULL);
    }

    /** Whether {@code NAME=1} is on the command line. */
    boolean flag(String name) {
        return parameter(name, 0) > 0;
    }

    /** As {@link #plan()}, for today's services or for those of the last release. */
    StackPlan plan(boolean released) {
        return plan().adjust(process -> {
            if (released && process instanceof Service service) {
                asReleased(service);
            }
        });
    }

    /** Has the service run from the last release's jar, which {@code bin/bench} builds. */
    static Service asReleased(Service service) {
        String module = service.kind().module();
        return service.program(List.of(
                "-jar",
                Programs.cache()
                        .resolve("releases/0.1.0/%1$s/target/%1$s.jar".formatted(module))
                        .toString()));
    }

    /** Adds a ClickHouse to a stack that has not started, for these create services. */
    static ClickHouseServer addClickHouse(TestStack stack, Service... users) {
        ClickHouseServer server = stack.add(new ClickHouseServer("clickhouse", stack.directory(), Ports.free()));
        Stream.of(users).forEach(service -> service.set(server.forCreate()));
        return server;
    }

    /** Prints a line, with numbers in the same form on every machine. */
    @SuppressWarnings("AnnotateFormatMethod")
    void say(String format, Object... values) {
        System.out.println(String.format(Locale.ROOT, format, values));
    }

    static <T> double median(List<T> runs, ToDoubleFunction<T> figure) {
        double[] sorted = runs.stream().mapToDouble(figure).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    static double secondsSince(long nanoTime) {
        return (System.nanoTime() - nanoTime) / 1e9;
    }

    private static String machine() throws IOException {
        String processor = Files.readAllLines(Path.of("/proc/cpuinfo")).stream()
                .filter(line -> line.startsWith("model name"))
                .map(line -> line.substring(line.indexOf(':') + 1).strip())
                .findFirst()
                .orElse(System.getProperty("os.arch"));
        return Runtime.getRuntime().availableProcessors() + " cores of " + processor + ", Java "
                + System.getProperty("java.version");
    }
}
