package io.linkshard.create.account.limit;

import io.linkshard.create.account.AccountSettings;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.web.Client;
import java.util.Optional;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** Limits how often one network may try an invitation or a reset link that does not work. */
@Component
public final class TokenGuesses {
    private final RateLimits limits;
    private final Rate rate;

    TokenGuesses(RateLimits limits, AccountSettings settings) {
        this.limits = limits;
        rate = new Rate(
                "token",
                10 * settings.signInAttempts(),
                settings.signInWindow(),
                Message.of("account.rate-of-wrong-links"));
    }

    /** @throws ApiException as "not found", the same for an unknown, a used and an expired token, or as "rate limited" */
    public <T> T find(Client client, Supplier<Optional<T>> lookup) {
        String network = String.valueOf(client.address());
        limits.take(rate, network);
        T found = lookup.get().orElseThrow(TokenGuesses::linkEnded);
        limits.giveBack(rate, network);
        return found;
    }

    public static ApiException linkEnded() {
        return ApiException.notFound(Message.of("account.link-ended"));
    }
}
