package io.linkshard.redirect.click;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.common.Json;
import io.linkshard.common.click.ClickEvent;
import io.linkshard.common.click.Utm;
import io.linkshard.common.code.LinkKey;
import io.linkshard.common.entry.Directory;
import io.linkshard.common.entry.LinkEntry;
import io.linkshard.redirect.lookup.DirectoryIndex;
import io.linkshard.redirect.visitor.TestVisitors;
import io.netty.handler.codec.http.DefaultHttpHeadersFactory;
import io.netty.handler.codec.http.HttpHeaders;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.CharRange;
import net.jqwik.api.constraints.NotEmpty;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClickEncoderTest {
    private static final long TIME = 1_800_000_000_000L;

    private final ClickEncoder encoder = new ClickEncoder();

    @Property(seed = "11", tries = 300)
    void writesWhatJacksonWouldForAnyText(
            @ForAll @NotEmpty @CharRange(to = 0xff) String header, @ForAll @Size(max = 3) List<String> tags) {
        Click click = click("00", tags, headers("203.0.113.9", header));

        EncodedClick encodedClick = encoder.encode(click);

        ClickEvent read = Json.read(encodedClick.json(), ClickEvent.class);
        String text = click.visitor().userAgent();
        ClickEvent expected = new ClickEvent(
                1,
                read.id(),
                TIME,
                3,
                "抽奖",
                5,
                6,
                tags,
                true,
                "https://b.example/",
                text,
                text,
                "sv",
                "SE",
                "203.0.113.0",
                read.visitor(),
                false);
        assertThat(encodedClick.json()).isEqualTo(Json.write(expected)).doesNotContain('\n');
        assertThat(encodedClick.shard()).isEqualTo(expected.key().shard());
    }

    @Test
    void idsDifferAndVisitorsDifferByAddressAgentAndInstallation() {
        List<ClickEvent> events = Stream.of(
                        click("00", List.of(), headers("203.0.113.9", "a")),
                        click("00", List.of(), headers("203.0.113.9", "a")),
                        click("00", List.of(), headers("203.0.113.8", "a")),
                        click("00", List.of(), headers("203.0.113.9", "b")),
                        click("01", List.of(), headers("203.0.113.9", "a")))
                .map(click -> Json.read(encoder.encode(click).json(), ClickEvent.class))
                .toList();

        assertThat(events)
                .extracting(ClickEvent::id)
                .doesNotHaveDuplicates()
                .allMatch(id -> id.matches("%012x[0-9a-f]{20}".formatted(TIME)));
        assertThat(events.get(0).visitor())
                .matches("[0-9a-f]{16}")
                .isEqualTo(events.get(1).visitor());
        assertThat(events.subList(1, 5)).extracting(ClickEvent::visitor).doesNotHaveDuplicates();
    }

    @Test
    void writesTheCampaignAndTheScanAsJacksonWould() {
        Click plain = click("00", List.of(), headers("203.0.113.9", "a"));
        Utm utm = new Utm("news \"letter\"", null, "春", null, null);

        byte[] json = encoder.encode(new Click(
                        TIME, plain.index(), plain.key(), plain.entry(), plain.visitor(), false, null, utm, true, null))
                .json();

        ClickEvent read = Json.read(json, ClickEvent.class);
        assertThat(read.utm()).isEqualTo(utm);
        assertThat(read.trigger()).isEqualTo("qr");
        assertThat(json).isEqualTo(Json.write(read));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            false | Mozilla/5.0 | text/html,*/* | sv
            true  | Mozilla/5.0 | */*           | sv
            true  | Mozilla/5.0 |               | sv
            true  | Mozilla/5.0 | text/html     | *
            true  | Mozilla/5.0 | text/html     |
            false | curl/8      | */*           |
            """)
    void aBrowsersNameWithoutItsHeadersIsMarked(boolean bare, String userAgent, String accept, String language) {
        HttpHeaders headers = headers("203.0.113.9", userAgent).remove("Accept-Language");
        Optional.ofNullable(accept).ifPresent(value -> headers.add("Accept", value));
        Optional.ofNullable(language).ifPresent(value -> headers.add("Accept-Language", value));

        byte[] json = encoder.encode(click("00", List.of(), headers)).json();

        ClickEvent read = Json.read(json, ClickEvent.class);
        assertThat(read.bareHeaders()).isEqualTo(bare);
        assertThat(json).isEqualTo(Json.write(read));
    }

    /** A change to the visitor hash would count every returning visitor as a new one. */
    @Test
    void writesTheReleasedBytes() {
        byte[] json = encoder.encode(click("00ff", List.of("a"), headers("203.0.113.9", "curl/8")))
                .json();

        assertThat(new String(json, UTF_8).replaceFirst("(?<=01a3185c5000)[0-9a-f]{12}", "-node-"))
                .isEqualTo("""
                {"v":1,"id":"01a3185c5000-node-00000000","time":1800000000000,"domain":3,"code":"抽奖",\
                "workspace":5,"group":6,"tags":["a"],"late":true,"variant":"https://b.example/",\
                "referrer":"curl/8","userAgent":"curl/8","language":"sv","country":"SE",\
                "address":"203.0.113.0","visitor":"8bfad18cf96992f0","prefetch":false}""");
    }

    private static HttpHeaders headers(String address, String text) {
        return DefaultHttpHeadersFactory.headersFactory()
                .withValidation(false)
                .newHeaders()
                .add("X-Forwarded-For", address)
                .add("User-Agent", text)
                .add("Referer", text)
                .add("Accept-Language", "sv")
                .add("X-Country", "se");
    }

    private static Click click(String visitorKey, List<String> tags, HttpHeaders headers) {
        LinkEntry entry =
                Json.MAPPER.convertValue(Map.of("workspaceId", 5, "groupId", 6, "tags", tags), LinkEntry.class);
        DirectoryIndex index = new DirectoryIndex(new Directory(1, List.of(), Set.of(), Set.of(), visitorKey));
        return new Click(
                TIME,
                index,
                LinkKey.of(3, "抽奖"),
                entry,
                TestVisitors.proxied(headers),
                true,
                "https://b.example/",
                null,
                false,
                null);
    }
}
