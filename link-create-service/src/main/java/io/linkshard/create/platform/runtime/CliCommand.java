package io.linkshard.create.platform.runtime;

import java.util.List;

/** Something an operator runs as {@code java -jar link-create-service.jar NAME ARGUMENTS}, with the usual settings. */
public interface CliCommand {
    String name();

    /** Whether MySQL is checked and migrated first. */
    default boolean needsStorageOpen() {
        return true;
    }

    /**
     * Returns what to tell the operator.
     *
     * @throws IllegalArgumentException if the arguments are wrong
     */
    String run(List<String> arguments);
}
