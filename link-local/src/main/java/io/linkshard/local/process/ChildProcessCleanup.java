package io.linkshard.local.process;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Ends this JVM's children when it dies without the chance to do so itself.
 *
 * <p>A small shell reads the list of living children from a pipe that only this JVM writes to. However the JVM ends,
 * the kernel closes the pipe; the shell then sends SIGTERM to the last list it read, and SIGKILL half a minute later.
 * If the shell is killed as well, the next start finds the children by their pid files.
 */
public final class ChildProcessCleanup {
    private static final String SCRIPT = """
            while read -r line; do pids=$line; done
            [ -n "$pids" ] || exit 0
            kill -CONT $pids; kill -TERM $pids
            seconds=0
            while [ -n "$pids" ] && [ $((seconds += 1)) -le 30 ]; do
              sleep 1; left=
              for pid in $pids; do kill -0 $pid && left="$left $pid"; done
              pids=$left
            done
            [ -z "$pids" ] || kill -KILL $pids
            """;

    private static final Set<Process> CHILDREN = new HashSet<>();
    private static @Nullable Process shell;

    private ChildProcessCleanup() {}

    /** Makes sure that a process ends with this JVM. */
    public static void watch(Process child) throws IOException {
        add(child);
        var unused = child.onExit().thenRun(ChildProcessCleanup::report);
    }

    private static synchronized void add(Process child) throws IOException {
        if (shell == null || !shell.isAlive()) {
            List<String> command = new ArrayList<>(Programs.detached());
            command.addAll(List.of("sh", "-c", SCRIPT, "linkshard-reaper"));
            shell = new ProcessBuilder(command)
                    .redirectErrorStream(true)
                    .redirectOutput(Redirect.DISCARD)
                    .start();
        }
        CHILDREN.add(child);
        report();
    }

    static synchronized void report() {
        if (shell == null) {
            return;
        }
        CHILDREN.removeIf(child -> !child.isAlive());
        String pids = CHILDREN.stream().map(child -> Long.toString(child.pid())).collect(Collectors.joining(" "));
        try {
            OutputStream pipe = shell.getOutputStream();
            pipe.write((pids + "\n").getBytes(StandardCharsets.US_ASCII));
            pipe.flush();
        } catch (IOException e) {
            shell = null; // Someone killed it; the next child starts another.
        }
    }
}
