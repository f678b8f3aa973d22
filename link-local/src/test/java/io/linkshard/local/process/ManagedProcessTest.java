package io.linkshard.local.process;

import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ManagedProcessTest {
    @Test
    void killingAStartScriptEndsItsServerToo(@TempDir Path folder) {
        ManagedProcess script = new ManagedProcess("script", new StackDirectory(folder), 0) {
            @Override
            protected List<String> prepare() {
                return List.of("sh", "-c", "sleep 60 & echo $!; wait");
            }

            @Override
            public boolean isReady() {
                return log().endsWith("\n");
            }
        };
        script.start();
        ProcessHandle server =
                ProcessHandle.of(Long.parseLong(script.log().strip())).orElseThrow();

        script.kill();

        // An orphan that nobody reaps still counts as alive, but has no command any more.
        await().until(() -> server.info().command().isEmpty());
    }
}
