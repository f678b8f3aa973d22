package io.linkshard.local.process;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Where a set of processes keep their state: a folder each, beside {@code logs/} and {@code pids/}. */
public record StackDirectory(Path root) {
    public StackDirectory {
        root = root.toAbsolutePath().normalize();
    }

    public Path logs() {
        return root.resolve("logs");
    }

    /** Replaces a file in one step, and lets only its owner read it. */
    public static void writePrivately(Path file, String text) throws IOException {
        Path draft = Files.createTempFile(file.getParent(), ".", ".tmp");
        Files.writeString(draft, text);
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }

    /** Deletes a folder with all it holds, if it exists. */
    public static void delete(Path folder) {
        if (!Files.exists(folder)) {
            return;
        }
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.deleteIfExists(path);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Stops what a killed launcher left running here, and returns how many processes that was. */
    public int stopLeftovers() throws IOException {
        List<ProcessHandle> leftovers;
        try (Stream<Path> files = Files.list(Files.createDirectories(pids()))) {
            leftovers = files.flatMap(file -> recorded(file).stream()).toList();
        }
        leftovers.forEach(ProcessHandle::destroy);
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(15);
        for (ProcessHandle process : leftovers) {
            if (!awaitGone(process, deadline)) {
                process.destroyForcibly();
                awaitGone(process, System.nanoTime() + TimeUnit.SECONDS.toNanos(5));
            }
        }
        return leftovers.size();
    }

    void recordPid(String name, ProcessHandle process) throws IOException {
        long started = process.info().startInstant().orElseGet(Instant::now).getEpochSecond();
        writePrivately(Files.createDirectories(pids()).resolve(name), process.pid() + " " + started + "\n");
    }

    void forgetPid(String name) {
        delete(pids().resolve(name));
    }

    private Path pids() {
        return root.resolve("pids");
    }

    /** The process a pid file names, unless it has ended or its number now belongs to another. */
    private static Optional<ProcessHandle> recorded(Path file) {
        try {
            String[] fields = Files.readString(file).strip().split(" ", -1);
            long started = Long.parseLong(fields[1]);
            return ProcessHandle.of(Long.parseLong(fields[0]))
                    .filter(StackDirectory::running)
                    .filter(process -> process.info()
                            .startInstant()
                            .filter(start -> Math.abs(start.getEpochSecond() - started) <= 2)
                            .isPresent());
        } catch (IOException | NumberFormatException | IndexOutOfBoundsException e) {
            return Optional.empty();
        }
    }

    /** Whether a process still runs. An orphan that nobody has waited for is alive but has no command. */
    public static boolean running(ProcessHandle process) {
        return process.isAlive() && process.info().command().isPresent();
    }

    private static boolean awaitGone(ProcessHandle process, long deadline) {
        while (running(process) && System.nanoTime() < deadline) {
            ManagedProcess.pauseBriefly();
        }
        return !running(process);
    }
}
