package io.linkshard.local;

import io.linkshard.local.process.Tuning;
import io.linkshard.local.service.ConnectionSettings;
import io.linkshard.local.service.Service;
import java.io.IOException;
import java.util.List;

/** Runs one of the create service's commands with the settings of the local stack. */
final class OperatorCommand {
    private OperatorCommand() {}

    /** Returns the command's exit status. */
    static int run(LocalSettings settings, List<String> arguments) throws IOException, InterruptedException {
        RunningStack stack = RunningStack.in(settings.dataDirectory);
        ConnectionSettings wiring = new ConnectionSettings(
                stack.mysql(),
                stack.redis(),
                stack.kafka(),
                settings.create.url(),
                stack.secrets().internalSecret());
        List<String> command = Service.Kind.CREATE.command(Tuning.FULL, List.of());
        command.addAll(arguments);
        ProcessBuilder builder = new ProcessBuilder(command).inheritIO();
        builder.environment().putAll(settings.forServices());
        builder.environment().putAll(wiring.forCreate());
        return builder.start().waitFor();
    }
}
