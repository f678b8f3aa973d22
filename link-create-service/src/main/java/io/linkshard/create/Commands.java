package io.linkshard.create;

import io.linkshard.create.platform.mysql.MysqlStartup;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.runtime.CliCommand;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;

/** Runs a {@link CliCommand} in an instance that has no role and listens on no port. */
final class Commands {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private Commands() {}

    /** Returns the exit status. */
    static int run(SpringApplication application, String[] args) {
        try (ConfigurableApplicationContext context = application.run(
                "--link.roles=none", "--server.port=-1", "--management.server.port=-1", "--logging.level.root=warn")) {
            Collection<CliCommand> commands =
                    context.getBeansOfType(CliCommand.class).values();
            Optional<CliCommand> command =
                    commands.stream().filter(c -> c.name().equals(args[0])).findAny();
            if (command.isEmpty()) {
                System.err.println("Unknown command. There are: "
                        + commands.stream().map(CliCommand::name).sorted().collect(Collectors.joining(", ")));
                return 2;
            }
            if (command.get().needsStorageOpen()
                    && !context.getBean(MysqlStartup.class).openWithin(PATIENCE)) {
                System.err.println("MySQL did not answer, and nothing was changed.");
                return 1;
            }
            System.out.println(command.get().run(List.of(args).subList(1, args.length)));
            return 0;
        } catch (IllegalArgumentException | ApiException e) {
            System.err.println(e.getMessage());
            return 2;
        }
    }
}
