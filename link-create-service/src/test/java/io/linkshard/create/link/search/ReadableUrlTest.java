package io.linkshard.create.link.search;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ReadableUrlTest {
    @Test
    void punycodeAndEscapesAreDecoded() {
        assertThat(ReadableUrl.of("https://xn--strae-oqa.xn--mller-kva.example/%E7%A7%8B%E5%AD%A3?a=b+c%20d"))
                .isEqualTo("https://straße.müller.example/秋季?a=b+c d");
    }

    @Test
    void aLetterAndItsAccentAreOneLetter() {
        assertThat(ReadableUrl.of("https://example.com/mu%CC%88ller")).endsWith("/müller");
    }

    @Test
    void aPercentSignThatBeginsNoEscapeStays() {
        assertThat(ReadableUrl.of("https://example.com/50%25-or-60%?x=%zz%24")).endsWith("/50%-or-60%?x=%zz$");
    }
}
