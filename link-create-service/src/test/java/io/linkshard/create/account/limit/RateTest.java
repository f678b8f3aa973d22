package io.linkshard.create.account.limit;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RateTest {
    @ParameterizedTest
    @CsvSource({"1, a second", "90, in 90 seconds", "900, in 15 minutes"})
    void aRefusalNamesTheLimitAndTheWait(int seconds, String period) {
        Rate rate = new Rate("key", 1000, Duration.ofSeconds(seconds), Message.of("account.rate-of-requests"));

        ApiException refusal = rate.exceeded(Duration.ofSeconds(7));

        assertThat(refusal).hasMessage("The limit of 1000 requests " + period + " is reached.");
        assertThat(refusal.retryAfter()).hasSeconds(7);
    }
}
