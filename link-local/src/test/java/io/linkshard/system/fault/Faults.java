package io.linkshard.system.fault;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.common.code.Shards;
import io.linkshard.common.code.ShortCode;
import io.linkshard.local.process.Tuning;
import io.linkshard.local.service.Service;
import io.linkshard.system.Metrics;
import io.linkshard.system.StackPlan;
import io.linkshard.system.TestStack;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** What the fault tests share. */
final class Faults {
    static final Duration TIMEOUT = Duration.ofMinutes(2);
    static final Duration EDIT_BOUND = Duration.ofSeconds(1);
    static final Duration EDIT_BOUND_IN_AN_OUTAGE = Duration.ofSeconds(5);

    private Faults() {}

    /** Two redirect nodes. The second caches nothing, so that each of its visits puts Redis to the test. */
    static StackPlan plan(String name) {
        return TestStack.plan(name).redirectNodes(2).adjust(process -> {
            if (process instanceof Service service && service.name().equals("redirect-1")) {
                service.set("LINK_NODE_CACHE_SIZE", "0");
            }
        });
    }

    /** Runs a fault that neither visitors nor writers may notice, and checks the ledger. */
    static void unnoticed(TestStack stack, Duration editBound, Consumer<Traffic> fault) {
        try (Traffic traffic = new Traffic(stack, editBound)) {
            fault.accept(traffic);
            traffic.checkLedger(1);
            assertThat(traffic.unavailable).as("links that answered 503").isEmpty();
            assertThat(traffic.failedWrites).as("failed creates and edits").hasValue(0);
        }
    }

    static void awaitFiltersTrusted(TestStack stack) {
        await().atMost(TIMEOUT)
                .until(() -> Metrics.of(stack.create()).value("link_filter_trusted_shards") == Shards.COUNT);
    }

    /** Has a job run, and waits until that run has succeeded. */
    static void runJob(TestStack stack, String name) {
        assertThat(stack.sql()
                        .update("UPDATE job_run SET requested_at = ? WHERE name = ?", System.currentTimeMillis(), name))
                .isOne();
        await().atMost(TIMEOUT)
                .until(() ->
                        stack.sql().number("SELECT COUNT(*) FROM job_run WHERE name = ? AND requested_at IS NULL", name)
                                == 1);
    }

    /** Runs one of the create service's commands with its settings, and returns what it printed. */
    static String command(TestStack stack, int expectedStatus, String... arguments) {
        List<String> line = new ArrayList<>(Service.Kind.CREATE.command(Tuning.QUICK, List.of()));
        line.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(line);
        builder.environment().putAll(stack.create().environment());
        return run(builder, expectedStatus);
    }

    static String run(ProcessBuilder builder, int expectedStatus) {
        try {
            Process process = builder.redirectErrorStream(true).start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            assertThat(process.onExit().join().exitValue()).as(output).isEqualTo(expectedStatus);
            return output;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A custom code that falls in the shard. */
    static String codeIn(int shard) {
        return Stream.generate(() -> "c" + UUID.randomUUID())
                .filter(code -> new ShortCode(code).shard() == shard)
                .findFirst()
                .orElseThrow();
    }
}
