package io.linkshard.common.code;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ShortCodeTest {

    /** Worked out with a separate implementation of MurmurHash3. Stored links depend on these for ever. */
    @ParameterizedTest
    @CsvSource({"hello,55", "test,48", "a,53", "abc123,37", "Promo,20", "promo,61", "007,18", "促销,11", "käse,44"})
    void theShardOfACodeNeverChanges(String code, int shard) {
        assertThat(new ShortCode(code).shard()).isEqualTo(shard);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a", "-", "_x-", "v1.2", "API", "双十一", "हिन्दी", "ภาษาไทย", "𠮷野家"})
    void lettersAndDigitsOfAnyScriptAreCodes(String code) {
        assertThat(new ShortCode(code).value()).isEqualTo(code);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "a b", "a ", "a/b", ".a", "a.", "a+", "a%20", "😀", "a\n", "api", "robots.txt", "\u0301a"})
    void anythingElseIsRefused(String code) {
        assertThat(ShortCode.parseOrNull(code)).isNull();
        assertThatThrownBy(() -> new ShortCode(code)).isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void lengthIsCountedInCharacters() {
        assertThat(ShortCode.parseOrNull("𠮷".repeat(64))).isNotNull();
        assertThat(ShortCode.parseOrNull("a".repeat(65))).isNull();
    }

    @Test
    void bothSpellingsOfAnAccentAreOneCode() {
        assertThat(new ShortCode("cafe\u0301")).isEqualTo(new ShortCode("caf\u00e9"));
    }

    @Test
    void codesSortAsTheirBytesAndNotAsJavaStrings() {
        assertThat(new ShortCode("ｚ")).isLessThan(new ShortCode("𠮷"));
    }
}
