package io.linkshard.create.platform.mail;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** @param host the SMTP server; empty for no mail */
@ConfigurationProperties("link.mail")
record MailSettings(
        @DefaultValue("") String host,
        @DefaultValue("587") int port,
        @DefaultValue("starttls") Encryption encryption,
        @DefaultValue("") String username,
        @DefaultValue("") String password,
        @DefaultValue("") String from) {

    enum Encryption {
        STARTTLS,
        TLS,
        NONE
    }

    MailSettings {
        if (!host.isEmpty() && !from.contains("@")) {
            throw new IllegalArgumentException("link.mail.from must be an e-mail address when link.mail.host is set");
        }
    }

    @Override
    public String toString() {
        return "MailSettings " + host;
    }
}
