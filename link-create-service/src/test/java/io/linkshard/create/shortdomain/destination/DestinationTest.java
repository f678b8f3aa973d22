package io.linkshard.create.shortdomain.destination;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.linkshard.common.entry.Hosts;
import io.linkshard.create.platform.message.InvalidValueException;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.statistics.Statistics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DestinationTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            example.com:8443/a               | https://example.com:8443/a
            //example.com/a                  | https://example.com/a
            localhost:3000                   | https://localhost:3000
            https://faß.example/             | https://xn--fa-hia.example/
            https://ＥＸＡＭＰＬＥ。com/       | https://example.com/
            https://r3---sn.example/         | https://r3---sn.example/
            https://Üser:pw@Example.com      | https://%C3%9Cser:pw@example.com
            https://example.com/a\\b/../c     | https://example.com/a\\b/../c
            SMS:12345?body=hi there          | sms:12345?body=hi%20there
            myapp://Open/Item                | myapp://Open/Item
            """)
    void onlyWhatAHeaderNeedsIsChanged(String typed, String location) {
        assertThat(Destination.parse(typed, Set.of("myapp")).url()).isEqualTo(location);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            https://%65xample%2Ecom/%65        | https://example.com/%65
            http://b%C3%BCcher.example         | http://xn--bcher-kva.example
            http:example.com/a                 | http://example.com/a
            https:/example.com                 | https://example.com
            https:///example.com//a            | https://example.com//a
            http:\\\\example.com\\a\\b           | http://example.com/a\\b
            http:/a:b@example.com              | http://a:b@example.com
            https://example.com:000000008443/  | https://example.com:8443/
            https://example.com/a\u0091b\177c    | https://example.com/a%C2%91b%7Fc
            """)
    void whatABrowserTakesIsStoredAsItWouldRequestIt(String typed, String location) {
        assertThat(Destination.parse(typed, Set.of()).url()).isEqualTo(location);
    }

    @ParameterizedTest
    @ValueSource(strings = {"https://good.example\\@bad.example/", "https://0xC0.0250.1/", "https://3221225985/"})
    void aFormThatHidesTheRealHostIsRefusedForThat(String typed) {
        assertThatThrownBy(() -> Destination.parse(typed, Set.of())).hasMessageMatching(".*hides (its|the) real.*");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "hello",
                "a@example.com",
                "/path",
                "https://good.example\\@bad.example/",
                "https://2130706433/",
                "https://0x7f.1/",
                "https://%30%78%37%66.1/",
                "https://good.example%2F.bad.example/",
                "https://good.example%40bad.example/",
                "https://good.example;.bad.example/",
                "https://bad%252Eexample/",
                "https://bad%zz.example/",
                "https://example.com\tTitle",
                "https:",
                "https://010.0.0.1/",
                "https://1.2.3.256/",
                "https://a..example/",
                "https://[::g]/",
                "https://example.com:8o/",
                "https://a.example／b.example",
                "JavaScript:1",
                "java\tscript:alert(1)",
                "file:///etc/hosts",
                "otherapp://x",
                "tel:",
                "https://example.com/\0"
            })
    void whatIsUnsafeOrCouldBeReadInTwoWaysIsRefused(String typed) {
        assertThatThrownBy(() -> Destination.parse(typed, Set.of("myapp")))
                .isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void aHostThatExpandsPastWhatCanBeEncodedIsRefused() {
        assertThatThrownBy(() -> Destination.parse("https://" + "ﷺ".repeat(60), Set.of()))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessage("has no valid host name");
    }

    @Test
    void theLimitCountsEncodedBytes() {
        String base = "https://example.com/";
        assertThat(Destination.parse(base + "a".repeat(8192 - base.length()), Set.of())
                        .url())
                .hasSize(8192);
        assertThatThrownBy(() -> Destination.parse(base + "ä".repeat(1400), Set.of()))
                .hasMessageContaining("8192 bytes");
    }

    @Test
    void noSettingAllowsAScript() {
        assertThatThrownBy(() -> new DestinationSettings(Set.of("javascript"))).hasMessageContaining("app-schemes");
    }

    @Property(seed = "63", tries = 20_000)
    void whatIsAcceptedIsALegalAbsoluteLocationThatShortensToItself(@ForAll("typed") String typed) {
        Destination destination = null;
        try {
            destination = Destination.parse(typed, Set.of());
        } catch (IllegalArgumentException refusal) {
            assertThat(refusal.getClass()).isEqualTo(InvalidValueException.class);
        }
        Statistics.collect(destination != null);
        Statistics.coverage(coverage -> coverage.check(true).percentage(share -> share > 10));
        if (destination != null) {
            assertThat(destination.url())
                    .matches("(https?://[^/?#\\\\]|mailto:|tel:|sms:).*")
                    .matches("[!-~&&[^\"<>]]+");
            assertThat(Destination.parse(destination.url(), Set.of())).isEqualTo(destination);
            if (destination.scheme().startsWith("http")) {
                assertThat(Hosts.of(destination.url())).isEqualTo(destination.host());
            }
        }
    }

    @Provide
    Arbitrary<String> typed() {
        Arbitrary<String> noise = Arbitraries.oneOf(
                        Arbitraries.of(
                                "/", "\\", "?", "#", "@", ":", ".", "%", "%2f", " ", "\r\n", "[", "]", "\"", "<", "。",
                                "ß", "😀", "80"),
                        Arbitraries.strings().ofMaxLength(2),
                        Arbitraries.strings().alpha().ofMaxLength(4))
                .list()
                .ofMaxSize(4)
                .map(parts -> String.join("", parts));
        return Combinators.combine(
                        Arbitraries.of(
                                "",
                                " ",
                                "//",
                                "https://",
                                "HTTP://",
                                "https://",
                                "http:",
                                "mailto:",
                                "tel:",
                                "javascript:"),
                        Arbitraries.oneOf(Arbitraries.just(""), noise),
                        Arbitraries.of(
                                "example.com", "Bücher.example", "192.0.2.1", "[2001:DB8::1]", "a_b.example:8443", ""),
                        Arbitraries.of("", "/", "?", "#"),
                        noise)
                .as((scheme, before, host, separator, after) -> scheme + before + host + separator + after);
    }
}
