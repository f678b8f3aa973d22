package io.linkshard.create.analytics.share;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.create.account.limit.Rate;
import io.linkshard.create.account.limit.RateLimits;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.mysql.Installation;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.web.Client;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.time.Clock;
import java.time.Duration;
import java.util.HexFormat;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.stereotype.Component;

/**
 * Trades a share's password for a ticket, which the browser keeps in a cookie. A ticket is signed and not stored, so that
 * nobody without an account can make a row in MySQL.
 */
@Component
public final class SharePasswords {
    public static final Duration TICKET_LIFETIME = Duration.ofHours(12);

    /** The second is looser, so that one guesser cannot lock the reader out, and many cannot guess freely. */
    private static final Rate PER_NETWORK = wrongPasswords("share-password", 10);

    private static final Rate PER_SHARE = wrongPasswords("share-password-all", 100);

    private final PasswordEncoder passwords;
    private final RateLimits limits;
    private final Installation installation;
    private final Clock clock;

    SharePasswords(PasswordEncoder passwords, RateLimits limits, Installation installation, Clock clock) {
        this.passwords = passwords;
        this.limits = limits;
        this.installation = installation;
        this.clock = clock;
    }

    /** @throws ApiException as "invalid input" for a wrong password, or as "rate limited" */
    public String ticketFor(ReportShare share, String password, Client client) {
        if (share.passwordHash() == null) {
            return "";
        }
        String all = Long.toString(share.id());
        String network = all + ":" + client.address();
        limits.take(PER_NETWORK, network);
        limits.take(PER_SHARE, all);
        if (password.getBytes(UTF_8).length > Shares.MAX_PASSWORD_BYTES
                || !passwords.matches(password, share.passwordHash())) {
            throw ApiException.invalid("password", Message.of("account.wrong-password"));
        }
        limits.giveBack(PER_NETWORK, network);
        limits.giveBack(PER_SHARE, all);
        return ticket(share, clock.millis() + TICKET_LIFETIME.toMillis());
    }

    /** A share without a password needs no ticket. */
    public boolean admits(ReportShare share, String ticket) {
        if (share.passwordHash() == null) {
            return true;
        }
        long until = ticket.matches("\\d{1,18}\\..*") ? Long.parseLong(ticket.substring(0, ticket.indexOf('.'))) : 0;
        return clock.millis() < until
                && MessageDigest.isEqual(ticket(share, until).getBytes(UTF_8), ticket.getBytes(UTF_8));
    }

    private String ticket(ReportShare share, long until) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(installation.key("share-ticket"), "HmacSHA256"));
            return until + "." + HexFormat.of().formatHex(mac.doFinal((share.token() + until).getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Rate wrongPasswords(String kind, int count) {
        return new Rate(kind, count, Duration.ofMinutes(15), Message.of("share.rate-of-wrong-passwords"));
    }
}
