package io.linkshard.local.process;

import java.util.List;

/** What a process is tuned for. */
public enum Tuning {
    /** Real use and benchmarks: the optimising compiler, and commits that survive a power cut. */
    FULL,

    /** Tests: the least CPU to start. Commits survive a killed process, but not a power cut. */
    QUICK;

    List<String> jvmOptions() {
        if (this == FULL) {
            return List.of();
        }
        return List.of(
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xms192m",
                "-XX:MetaspaceSize=256m",
                "-XX:+UnlockDiagnosticVMOptions",
                "-XX:-BytecodeVerificationRemote");
    }
}
