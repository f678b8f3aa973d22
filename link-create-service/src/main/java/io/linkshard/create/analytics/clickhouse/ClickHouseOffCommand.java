package io.linkshard.create.analytics.clickhouse;

import io.linkshard.create.analytics.store.ClickCopyStore;
import io.linkshard.create.platform.runtime.CliCommand;
import java.util.List;
import org.springframework.stereotype.Component;

/** Ends the copying to ClickHouse for good. A missing setting does not, since that may be a slip. */
@Component
final class ClickHouseOffCommand implements CliCommand {
    private final ClickCopyStore copies;

    ClickHouseOffCommand(ClickCopyStore copies) {
        this.copies = copies;
    }

    @Override
    public String name() {
        return "clickhouse-off";
    }

    @Override
    public String run(List<String> arguments) {
        if (!arguments.isEmpty()) {
            throw new IllegalArgumentException("Usage: clickhouse-off");
        }
        copies.switchOff();
        return "ClickHouse is switched off. Drop its database: erasures and retention no longer reach it.";
    }
}
