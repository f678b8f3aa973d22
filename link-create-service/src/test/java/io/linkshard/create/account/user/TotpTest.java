package io.linkshard.create.account.user;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class TotpTest {
    /** The secret of RFC 6238's examples, in Base32. */
    private static final String SECRET = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ";

    @Test
    void codesAreThoseOfTheRfc() {
        assertThat(LongStream.of(59, 1111111109, 1234567890, 20000000000L)
                        .mapToObj(time -> Totp.code(SECRET, time / 30)))
                .containsExactly("287082", "081804", "005924", "353130");
    }

    @Test
    void aClockMayBeOneStepOffAndNoMore() {
        Instant now = Instant.ofEpochSecond(30_000);
        assertThat(LongStream.rangeClosed(997, 1003)
                        .flatMap(step -> Totp.stepOf(SECRET, Totp.code(SECRET, step), now).stream()))
                .containsExactly(999L, 1000L, 1001L);
    }
}
