package io.linkshard.create.account;

import static java.util.Objects.requireNonNull;

import io.linkshard.create.storage.Bootstrap;
import io.linkshard.create.storage.Transactions;
import java.time.Clock;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.stereotype.Component;

/** Makes {@code admin} at the first start. There is no default secret: what is not set is generated and shown once. */
@Component
final class FirstAdministrator implements Bootstrap {
    private final Settings settings;
    private final AccountMapper mapper;
    private final Transactions transactions;
    private final PasswordEncoder passwords;
    private final Clock clock;

    @ConfigurationProperties("link.admin")
    record Settings(
            @DefaultValue("") String apiKey,
            @DefaultValue("") String password) {
        @Override
        public String toString() {
            return "Settings";
        }
    }

    FirstAdministrator(
            Settings settings,
            AccountMapper mapper,
            Transactions transactions,
            PasswordEncoder passwords,
            Clock clock) {
        this.settings = settings;
        this.mapper = mapper;
        this.transactions = transactions;
        this.passwords = passwords;
        this.clock = clock;
    }

    @Override
    public void run() {
        if (mapper.firstUsers() > 0) {
            if (!settings.apiKey().isEmpty()) {
                mapper.replaceFirstKey(ApiKeys.hash(settings.apiKey()));
            }
            return;
        }
        String key = settings.apiKey().isEmpty() ? ApiKeys.generate() : settings.apiKey();
        String password = settings.password().isEmpty() ? ApiKeys.generate().substring(4, 28) : settings.password();
        String passwordHash = requireNonNull(passwords.encode(password));
        transactions.onMain(() -> {
            mapper.insertFirstUser(passwordHash, clock.millis());
            mapper.insertFirstWorkspace(clock.millis());
            mapper.insertFirstMember();
            mapper.insertFirstKey(ApiKeys.hash(key), clock.millis());
            return true;
        });
        if (settings.apiKey().isEmpty()) {
            System.out.println("The API key of admin, shown only this once: " + key);
        }
        if (settings.password().isEmpty()) {
            System.out.println("The password of admin, shown only this once: " + password);
        }
    }
}
