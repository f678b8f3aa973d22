package io.linkshard.create.account.user;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** The first administrator's secrets. An empty one is generated. */
@ConfigurationProperties("link.admin")
record AdminSettings(
        @DefaultValue("") String apiKey, @DefaultValue("") String password) {
    AdminSettings {
        apiKey = apiKey.strip();
        if (UserPasswords.tooLong(password)) {
            throw new IllegalArgumentException(
                    "link.admin.password is longer than " + UserPasswords.MAX_BYTES + " bytes");
        }
    }

    @Override
    public String toString() {
        return "AdminSettings";
    }
}
