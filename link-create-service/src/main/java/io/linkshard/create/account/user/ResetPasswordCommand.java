package io.linkshard.create.account.user;

import io.linkshard.create.account.audit.AuditActor;
import io.linkshard.create.platform.runtime.CliCommand;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/** For a lost password. The new one is generated, because an argument would show in process lists and shell histories. */
@Component
final class ResetPasswordCommand implements CliCommand {
    private final Users users;

    ResetPasswordCommand(Users users) {
        this.users = users;
    }

    @Override
    public String name() {
        return "reset-password";
    }

    @Override
    public String run(List<String> arguments) {
        if (arguments.size() != 1) {
            throw new IllegalArgumentException("Usage: reset-password USERNAME");
        }
        User user = users.require(arguments.get(0));
        String password = UserPasswords.generate();
        users.setPassword(user.id(), null, password);
        users.record(AuditActor.OPERATOR, "user.password_set", user.username(), Map.of());
        return "The new password of " + user.username() + ": " + password;
    }
}
