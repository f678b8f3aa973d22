package io.linkshard.create.account;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AccountNamesTest {
    @Test
    void aUsernameIsStrippedAndNormalisedAndKeepsItsCase() {
        assertThat(AccountNames.parseUsername(" Ｚoë李+1@example.com ")).isEqualTo("Zoë李+1@example.com");
        assertThat(AccountNames.foldCase("ZOË")).isEqualTo(AccountNames.foldCase("zoe\u0308"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "a b", ".ann", "a/b", "a%"})
    void otherCharactersAreRefusedInAUsername(String typed) {
        assertThatThrownBy(() -> AccountNames.parseUsername(typed)).hasMessageStartingWith("must begin with a letter");
    }

    @Test
    void aLabelIsOneLineOfUpToAHundredCharacters() {
        assertThat(AccountNames.parseLabel(" " + "🚀".repeat(100))).isEqualTo("🚀".repeat(100));
        assertThatThrownBy(() -> AccountNames.parseLabel("a".repeat(101))).hasMessageContaining("100 characters");
        assertThatThrownBy(() -> AccountNames.parseLabel("a\nb")).hasMessage("must be one line of text");
        assertThatThrownBy(() -> AccountNames.parseLabel(" ")).hasMessage("must be one line of text");
    }

    @Test
    void aSearchHasNoWildcards() {
        assertThat(AccountNames.prefixPattern("A%_\\")).isEqualTo("a\\%\\_\\\\%");
        assertThat(AccountNames.prefixPattern(null)).isEqualTo("%");
    }
}
