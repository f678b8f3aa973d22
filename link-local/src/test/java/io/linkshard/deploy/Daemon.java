package io.linkshard.deploy;

import io.linkshard.local.process.ManagedProcess;
import io.linkshard.local.process.Programs;
import io.linkshard.local.process.StackDirectory;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/** A program from the PATH, run with fixed arguments. A readiness check that throws counts as not ready. */
final class Daemon extends ManagedProcess {
    private final BooleanSupplier ready;
    private final List<String> arguments;

    Daemon(String program, StackDirectory stack, int port, BooleanSupplier ready, String... arguments) {
        super(program, stack, port);
        this.ready = ready;
        this.arguments = List.of(arguments);
    }

    @Override
    protected List<String> prepare() {
        List<String> command = new ArrayList<>(List.of(Programs.require(name()).toString()));
        command.addAll(arguments);
        return command;
    }

    @Override
    public boolean isReady() {
        try {
            return ready.getAsBoolean();
        } catch (RuntimeException e) {
            return false;
        }
    }
}
