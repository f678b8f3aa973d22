package io.linkshard.create.account.user;

import io.linkshard.create.account.apikey.ApiKeySecrets;
import io.linkshard.create.account.apikey.ApiKeys;
import io.linkshard.create.platform.mysql.StartupTask;
import org.springframework.stereotype.Component;

/** Makes {@code admin} at the first start. There is no default secret: what is not set is generated and shown once. */
@Component
final class FirstAdministrator implements StartupTask {
    private static final int NO_RATE_LIMIT = 0;

    private final AdminSettings settings;
    private final Users users;
    private final ApiKeys keys;

    FirstAdministrator(AdminSettings settings, Users users, ApiKeys keys) {
        this.settings = settings;
        this.users = users;
        this.keys = keys;
    }

    @Override
    public void run() {
        if (keys.anyIssued()) {
            if (!settings.apiKey().isEmpty()) {
                keys.replaceFirstSecret(settings.apiKey());
            }
            return;
        }
        String key = settings.apiKey().isEmpty() ? ApiKeySecrets.generate() : settings.apiKey();
        String password = settings.password().isEmpty() ? UserPasswords.generate() : settings.password();
        users.createWithKey(new Users.Credentials("admin", users.hash(password)), true, NO_RATE_LIMIT, key);
        if (settings.apiKey().isEmpty()) {
            System.out.println("The API key of admin, shown only this once: " + key);
        }
        if (settings.password().isEmpty()) {
            System.out.println("The password of admin, shown only this once: " + password);
        }
    }
}
