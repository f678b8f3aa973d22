package io.linkshard.create.account.user;

import io.linkshard.create.account.audit.AuditActor;
import io.linkshard.create.platform.runtime.CliCommand;
import java.util.List;
import org.springframework.stereotype.Component;

/** For an administrator who has lost both their authenticator and their recovery codes. */
@Component
final class ResetSecondFactorCommand implements CliCommand {
    private final SecondFactors factors;

    ResetSecondFactorCommand(SecondFactors factors) {
        this.factors = factors;
    }

    @Override
    public String name() {
        return "reset-second-factor";
    }

    @Override
    public String run(List<String> arguments) {
        if (arguments.size() != 1) {
            throw new IllegalArgumentException("Usage: reset-second-factor USERNAME");
        }
        factors.reset(arguments.get(0), AuditActor.OPERATOR);
        return arguments.get(0) + " has no second factor now.";
    }
}
