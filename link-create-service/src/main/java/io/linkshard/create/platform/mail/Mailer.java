package io.linkshard.create.platform.mail;

import io.linkshard.create.platform.web.ConsoleUrl;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.mail.SimpleMailMessage;
import org.springframework.mail.javamail.JavaMailSenderImpl;
import org.springframework.stereotype.Component;

/** The only code that calls the mail server. Mail is plain text, so nothing that a user typed can become markup. */
@Component
public final class Mailer {
    private static final Logger log = LoggerFactory.getLogger(Mailer.class);
    private static final String TIMEOUT_MILLIS = "10000";

    private final MailSettings settings;
    private final MeterRegistry meters;

    Mailer(MailSettings settings, ConsoleUrl consoleUrl, MeterRegistry meters) {
        this.settings = settings;
        this.meters = meters;
        if (enabled() && consoleUrl.configured().isEmpty()) {
            throw new IllegalArgumentException("link.console.url must be set with link.mail.host, for links in mails");
        }
    }

    public boolean enabled() {
        return !settings.host().isEmpty();
    }

    /** Returns whether the server took the mail. The log says why it did not. */
    public boolean send(String to, String subject, String text) {
        if (!enabled()) {
            return false;
        }
        SimpleMailMessage mail = new SimpleMailMessage();
        mail.setFrom(settings.from());
        mail.setTo(to);
        mail.setSubject(subject);
        mail.setText(text);
        try {
            sender().send(mail);
            meters.counter("link.mails", "outcome", "sent").increment();
            return true;
        } catch (RuntimeException e) {
            meters.counter("link.mails", "outcome", "failed").increment();
            log.warn("Could not send a mail through {}:{}: {}", settings.host(), settings.port(), e.getMessage());
            return false;
        }
    }

    private JavaMailSenderImpl sender() {
        JavaMailSenderImpl sender = new JavaMailSenderImpl();
        sender.setHost(settings.host());
        sender.setPort(settings.port());
        sender.setDefaultEncoding("UTF-8");
        if (!settings.username().isEmpty()) {
            sender.setUsername(settings.username());
            sender.setPassword(settings.password());
        }
        String startTls = Boolean.toString(settings.encryption() == MailSettings.Encryption.STARTTLS);
        sender.getJavaMailProperties()
                .putAll(Map.of(
                        "mail.from", settings.from(),
                        "mail.smtp.starttls.enable", startTls,
                        "mail.smtp.starttls.required", startTls,
                        "mail.smtp.ssl.enable", Boolean.toString(settings.encryption() == MailSettings.Encryption.TLS),
                        "mail.smtp.ssl.checkserveridentity", "true",
                        "mail.smtp.connectiontimeout", TIMEOUT_MILLIS,
                        "mail.smtp.timeout", TIMEOUT_MILLIS));
        return sender;
    }
}
