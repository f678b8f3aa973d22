package io.linkshard.create.account;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.create.platform.mysql.StartupTask;
import java.util.Optional;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.stereotype.Component;

/** Makes {@code admin} at the first start. There is no default secret: what is not set is generated and shown once. */
@Component
final class FirstAdministrator implements StartupTask {
    private static final int NO_RATE_LIMIT = 0;

    private final Settings settings;
    private final Users users;
    private final KeyMapper keys;

    @ConfigurationProperties("link.admin")
    record Settings(
            @DefaultValue("") String apiKey,
            @DefaultValue("") String password) {
        Settings {
            apiKey = apiKey.strip();
            if (password.getBytes(UTF_8).length > Names.MAX_PASSWORD_BYTES) {
                throw new IllegalArgumentException(
                        "link.admin.password is longer than " + Names.MAX_PASSWORD_BYTES + " bytes");
            }
        }

        @Override
        public String toString() {
            return "Settings";
        }
    }

    FirstAdministrator(Settings settings, Users users, KeyMapper keys) {
        this.settings = settings;
        this.users = users;
        this.keys = keys;
    }

    @Override
    public void run() {
        String key = settings.apiKey().isEmpty() ? Secrets.newKey() : settings.apiKey();
        Optional<Long> firstKey = keys.firstId();
        if (firstKey.isPresent()) {
            if (!settings.apiKey().isEmpty()) {
                keys.replace(firstKey.get(), Secrets.hash(key), Secrets.hint(key));
            }
            return;
        }
        String password = settings.password().isEmpty() ? Secrets.newPassword() : settings.password();
        users.createWithKey(new Users.Credentials("admin", users.hash(password)), true, NO_RATE_LIMIT, key);
        if (settings.apiKey().isEmpty()) {
            System.out.println("The API key of admin, shown only this once: " + key);
        }
        if (settings.password().isEmpty()) {
            System.out.println("The password of admin, shown only this once: " + password);
        }
    }
}
