package io.linkshard.local.process;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds programs on the PATH, and in the user cache that {@code bin/lib/tools.sh} installs into. */
public final class Programs {
    private Programs() {}

    /** The first program on the PATH that has one of these names. */
    public static Optional<Path> find(String... names) {
        return folders().stream()
                .flatMap(folder -> Stream.of(names).map(folder::resolve))
                .filter(path -> Files.isRegularFile(path) && Files.isExecutable(path))
                .findFirst();
    }

    public static Path require(String... names) {
        return find(names)
                .orElseThrow(() -> new StartException(
                        String.join(" or ", names) + " is not on the PATH. The scripts in bin/ install it."));
    }

    /** Runs a command to its end and returns what it printed; a status other than 0 throws. */
    public static String run(List<String> command) {
        try {
            Process process =
                    new ProcessBuilder(command).redirectErrorStream(true).start();
            process.getOutputStream().close();
            String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            if (process.waitFor() != 0) {
                throw new StartException(command.get(0) + " failed:\n" + output.strip());
            }
            return output;
        } catch (IOException e) {
            throw new StartException("Cannot run " + command.get(0) + ": " + e.getMessage(), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new StartException("Interrupted while running " + command.get(0), e);
        }
    }

    /** The start of a command line for a child JVM of the same Java as this one. */
    public static List<String> java(Tuning tuning, int heapMegabytes) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.add("-Xmx" + heapMegabytes + "m");
        command.add("-XX:+ExitOnOutOfMemoryError");
        command.add("--enable-native-access=ALL-UNNAMED");
        if (Runtime.version().feature() >= 23) {
            command.add("--sun-misc-unsafe-memory-access=allow"); // Netty and Caffeine use it.
        }
        command.addAll(tuning.jvmOptions());
        return command;
    }

    /** A prefix that takes a command out of the terminal's reach, so that Ctrl-C goes to the parent alone. */
    static List<String> detached() {
        return find("setsid")
                .map(setsid -> List.of(setsid.toString()))
                .or(() -> find("perl").map(perl -> List.of(perl.toString(), "-e", "setpgrp; exec @ARGV")))
                .orElse(List.of());
    }

    /** A prefix to follow {@link #detached()}. Linux may weigh sessions and not processes, so a new one is lowered too. */
    static List<String> lowPriority() {
        String session = find("setsid").isPresent() ? "{ echo $0 >/proc/self/autogroup; } 2>/dev/null; " : "";
        return List.of("sh", "-c", session + "exec nice -n $0 \"$@\"", "5");
    }

    /** Linkshard's folder in the user's cache. */
    public static Path cache() {
        String home = System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
        return Path.of(System.getenv().getOrDefault("XDG_CACHE_HOME", home + "/.cache"), "linkshard");
    }

    private static List<Path> folders() {
        List<Path> folders = new ArrayList<>();
        Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getenv().getOrDefault("PATH", ""))
                .filter(folder -> !folder.isEmpty())
                .forEach(folder -> folders.add(Path.of(folder).toAbsolutePath()));
        folders.add(Path.of("/usr/sbin"));
        folders.add(cache().resolve("bin"));
        return folders;
    }
}
