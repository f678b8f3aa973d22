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
    @ValueSource(
            strings = {
                "a",
                "-",
                "_x-",
                "v1.2",
                "API",
                "双十一",
                "हिन्दी",
                "ภาษาไทย",
                "𠮷野家",
                "partners/acme",
                "fish+chips",
                "q&a",
                "party🎉",
                "👍🏽",
                "👩‍💻/🇩🇪",
                "1️⃣",
                "c++/faq",
                "x/api"
            })
    void lettersDigitsAndEmojiWithMarksBetweenThemAreCodes(String code) {
        assertThat(new ShortCode(code).value()).isEqualTo(code);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "a b",
                "a ",
                "/a",
                "a/",
                "a//b",
                "a/../b",
                "a/.b",
                "&a",
                "a&",
                "api/x",
                "a\u200db",
                ".a",
                "a.",
                "a+",
                "a%20",
                "a\n",
                "api",
                "robots.txt",
                "\u0301a"
            })
    void anythingElseIsRefused(String code) {
        assertThat(ShortCode.parseOrNull(code)).isNull();
        assertThatThrownBy(() -> new ShortCode(code)).isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void lengthIsCountedInCharacters() {
        assertThat(ShortCode.parseOrNull("𠮷".repeat(190))).isNotNull();
        assertThat(ShortCode.parseOrNull("a".repeat(191))).isNull();
        assertThat(ShortCode.parseOrNull("a/".repeat(15) + "a")).isNotNull();
        assertThat(ShortCode.parseOrNull("a/".repeat(16) + "a")).isNull();
    }

    @Test
    void aShortUrlKeepsTheMarksThatAnApiPathEncodes() {
        ShortCode code = new ShortCode("a/b+c&d🎉");

        assertThat(code.inPath()).isEqualTo("a/b+c&d%F0%9F%8E%89");
        assertThat(code.inApiPath()).isEqualTo("a%2Fb%2Bc%26d%F0%9F%8E%89");
    }

    @ParameterizedTest
    @CsvSource({"v1.2-_,true", "हिन्दी,true", "a/b,false", "a+b,false", "a&b,false", "a🎉,false"})
    void theFirstReleaseTakesOnlyBasicCodes(String code, boolean basic) {
        assertThat(new ShortCode(code).isBasic()).isEqualTo(basic);
        assertThat(new ShortCode("a".repeat(65) + code).isBasic()).isFalse();
    }

    /** Stored aliases depend on these. */
    @ParameterizedTest
    @CsvSource({"Promo/Q&A,promo/q&a", "KÄSE,käse", "ΟΔΟΣ,οδοσ", "οδος,οδοσ", "İI,ii"})
    void caseIsFoldedInAnyScript(String code, String folded) {
        assertThat(new ShortCode(code).folded()).hasToString(folded);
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
