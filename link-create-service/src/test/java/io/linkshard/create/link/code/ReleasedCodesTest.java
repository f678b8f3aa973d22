package io.linkshard.create.link.code;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.create.link.RequestId;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Codes that release 0.1.0 made. Reuse, retries and resumed imports find their links by working these out again. */
class ReleasedCodesTest {

    private static final byte[] KEY = "a fixed installation key".getBytes(UTF_8);
    private static final byte[] LINK = "[2,0,{\"url\":\"https://example.com/\"}]".getBytes(UTF_8);
    private static final byte[] REQUEST_ID = new RequestId(1, 2).item(3).bytes();

    @ParameterizedTest
    @CsvSource(textBlock = """
            BASE62,    MURMUR3, hDizW6, kxoeX889nHx3LjQ3ndpQ, NSZHbwy
            BASE62,    MD5,     42XAuK, LUDazYyzkWMvxR1u3hgc, hX8L9MP
            BASE64URL, MURMUR3, HBDj8r, G6MHVT0TwaXBSGtFE1JQ, RMvVz08
            BASE64URL, MD5,     C9zAph, zjr8Xr2CAm8PZtCdWa-k, 9NwJ37k
            """)
    void hashCodesAreTheSame(Alphabet alphabet, CodeSettings.Hash hash, String first, String second, String notShared) {
        CodeGenerator maker = new CodeGenerator(alphabet, hash, KEY);

        assertThat(maker.hashed(LINK, 0, new byte[0], 6)).isEqualTo(first);
        assertThat(maker.hashed(LINK, 1, new byte[0], 20)).isEqualTo(second);
        assertThat(maker.hashed(LINK, 8, REQUEST_ID, 7)).isEqualTo(notShared);
    }

    @ParameterizedTest
    @CsvSource({"BASE62, zOKNMr, DgxdwOC, hWwqUDqWVjVO", "BASE64URL, IbFsxH, 6YULfUy, pM4hn2uc4h3p"})
    void poolAndRandomCodesAreTheSame(Alphabet alphabet, String first, String later, String random) {
        CodeGenerator maker = new CodeGenerator(alphabet, CodeSettings.Hash.MURMUR3, KEY);

        assertThat(maker.pooled(0, 6)).contains(first);
        assertThat(maker.pooled(123_456_789, 7)).contains(later);
        assertThat(maker.random(REQUEST_ID, 0, 12)).isEqualTo(random);
    }
}
