package io.linkshard.create.platform.mysql;

import io.linkshard.create.platform.runtime.CliCommand;
import java.util.List;
import org.springframework.stereotype.Component;

/** What to run after MySQL was restored from a backup. */
@Component
final class RestoreCommand implements CliCommand {
    private final Installation installation;

    RestoreCommand(Installation installation) {
        this.installation = installation;
    }

    @Override
    public String name() {
        return "restore";
    }

    @Override
    public String run(List<String> arguments) {
        if (arguments.size() > 1 || !arguments.stream().allMatch(count -> count.matches("\\d{1,15}"))) {
            throw new IllegalArgumentException("Usage: restore [how many pool codes to skip]");
        }
        long skip = arguments.isEmpty() ? Installation.POOL_SKIP : Long.parseLong(arguments.get(0));
        installation.startEpoch(installation.epoch(), skip);
        return "A new epoch has begun: every cache is void, and the code pools have skipped " + skip + " codes.";
    }
}
