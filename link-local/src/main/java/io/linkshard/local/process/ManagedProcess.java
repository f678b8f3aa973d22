package io.linkshard.local.process;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A server or service in a process of its own, which can be started again on the same port and data. */
public abstract class ManagedProcess {
    private static final Duration START_LIMIT = Duration.ofMinutes(5);
    private static final Duration STOP_LIMIT = Duration.ofSeconds(45);
    private static final long LOG_LIMIT_BYTES = 32L << 20;

    private final String name;
    private final StackDirectory stack;
    private final int port;
    private volatile @Nullable Process process;
    private volatile List<String> pinning = List.of();
    private volatile boolean lowPriority;

    protected ManagedProcess(String name, StackDirectory stack, int port) {
        this.name = name;
        this.stack = stack;
        this.port = port;
    }

    /** Makes what the process needs in its {@link #directory()} and returns its command line. */
    protected abstract List<String> prepare() throws IOException;

    /** Whether the process can do its work at this moment. */
    public abstract boolean isReady();

    /** The child inherits this JVM's environment without its {@code LINK_*} variables, and then these. */
    protected Map<String, String> environment() {
        return Map.of();
    }

    public final String name() {
        return name;
    }

    public final int port() {
        return port;
    }

    /** The working directory, which holds the process's data. */
    public final Path directory() {
        return stack.root().resolve(name);
    }

    public final long pid() {
        return current().pid();
    }

    public final boolean isAlive() {
        Process last = process;
        return last != null && last.isAlive();
    }

    /** Confines the process to one core from its next start on. Linux only. */
    public final void pinTo(int core) {
        pinning = List.of(Programs.require("taskset").toString(), "-c", Integer.toString(core));
    }

    /** From its next start on, the process gets less of a busy processor than the others. */
    public final void lowerPriority() {
        lowPriority = true;
    }

    /** Starts the process and waits until it is ready. */
    public final void start() {
        launch();
        awaitReady();
    }

    /** Starts the process, unless it runs already, and does not wait. */
    public final synchronized void launch() {
        if (isAlive()) {
            return;
        }
        try {
            Files.createDirectories(directory());
            Files.createDirectories(stack.logs());
            if (Files.exists(logFile()) && Files.size(logFile()) > LOG_LIMIT_BYTES) {
                Files.move(logFile(), stack.logs().resolve(name + ".log.1"), StandardCopyOption.REPLACE_EXISTING);
            }
            spawn(prepare());
        } catch (IOException e) {
            throw new StartException("Cannot start " + name + ": " + e, e);
        }
    }

    public final void awaitReady() {
        await(this::isReady, "ready");
    }

    /** Sends SIGTERM, waits for the end, and kills the process if that takes too long. */
    public final synchronized void stop() {
        if (isAlive()) {
            resume();
            current().destroy();
            if (!exitsWithin(STOP_LIMIT)) {
                kill();
            }
        }
        ended();
    }

    /** Sends SIGKILL, also to what the process has started, and waits for the end. */
    public final void kill() {
        if (isAlive()) {
            List<ProcessHandle> descendants = current().descendants().toList();
            current().destroyForcibly();
            descendants.forEach(ProcessHandle::destroyForcibly);
            exitsWithin(STOP_LIMIT);
        }
        ended();
    }

    /** Stops the process in good order, starts it again and waits until it is ready. */
    public final void restart() {
        stop();
        start();
    }

    /** Sends SIGSTOP: the process keeps its connections and answers none. */
    public final void pause() {
        signal("STOP");
    }

    /** Sends SIGCONT. */
    public final void resume() {
        signal("CONT");
    }

    /** Waits for the process to end by itself and returns its exit status. */
    public final int awaitExit() {
        if (!exitsWithin(START_LIMIT)) {
            throw failure("is still running");
        }
        return current().exitValue();
    }

    public final Path logFile() {
        return stack.logs().resolve(name + ".log");
    }

    /** All that the process has printed, over all its starts. */
    public final String log() {
        try {
            return new String(Files.readAllBytes(logFile()), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Does the same to several processes at once, waits for all, and throws the first failure. */
    public static <P extends ManagedProcess> void inParallel(Collection<P> processes, Consumer<P> action) {
        List<CompletableFuture<Void>> runs = processes.stream()
                .map(each -> CompletableFuture.runAsync(
                        () -> action.accept(each), task -> new Thread(task, each.name()).start()))
                .toList();
        CompletableFuture<Void> outcome = CompletableFuture.allOf(runs.toArray(CompletableFuture[]::new));
        Throwable failure = outcome.handle((done, thrown) -> thrown).join();
        if (failure != null) {
            throw failure.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(failure);
        }
    }

    /** Runs a set-up command to its end, as this process and into its log. */
    protected final void runFirst(List<String> command) throws IOException {
        spawn(command);
        if (awaitExit() != 0) {
            throw failure("could not be set up");
        }
    }

    protected final void await(BooleanSupplier condition, String state) {
        long deadline = System.nanoTime() + START_LIMIT.toNanos();
        while (!condition.getAsBoolean()) {
            if (!isAlive()) {
                throw failure("ended with status " + current().exitValue() + " before it was " + state);
            }
            if (System.nanoTime() > deadline) {
                throw failure("was not " + state + " within " + START_LIMIT.toMinutes() + " minutes");
            }
            pauseBriefly();
        }
    }

    static void pauseBriefly() {
        try {
            Thread.sleep(100);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new StartException("Interrupted.", e);
        }
    }

    private void spawn(List<String> command) throws IOException {
        List<String> line = new ArrayList<>(Programs.detached());
        if (lowPriority) {
            line.addAll(Programs.lowPriority());
        }
        line.addAll(pinning);
        line.addAll(command);
        ProcessBuilder builder = new ProcessBuilder(line)
                .directory(directory().toFile())
                .redirectErrorStream(true)
                .redirectOutput(Redirect.appendTo(logFile().toFile()));
        builder.environment().keySet().removeIf(variable -> variable.startsWith("LINK_"));
        builder.environment().putAll(environment());
        Process child = builder.start();
        process = child;
        ChildProcessCleanup.watch(child);
        stack.recordPid(name, child.toHandle());
    }

    private void ended() {
        ChildProcessCleanup.report();
        stack.forgetPid(name);
    }

    private void signal(String signal) {
        Programs.run(List.of("sh", "-c", "kill -" + signal + " " + pid() + " || true"));
    }

    private boolean exitsWithin(Duration limit) {
        try {
            return current().waitFor(limit.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private Process current() {
        Process last = process;
        if (last == null) {
            throw new IllegalStateException(name + " was never started");
        }
        return last;
    }

    private StartException failure(String what) {
        List<String> lines = log().lines()
                .filter(line -> !line.isBlank() && !line.startsWith("\tat ") && !line.startsWith("\t... "))
                .map(line -> "  " + line.substring(0, Math.min(line.length(), 600)))
                .toList();
        String tail = String.join("\n", lines.subList(Math.max(0, lines.size() - 20), lines.size()));
        return new StartException(name + " " + what + ". The end of " + logFile() + ":\n" + tail);
    }
}
