package io.linkshard.create.analytics.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.linkshard.common.Json;
import io.linkshard.create.analytics.store.Dimension;
import io.linkshard.create.analytics.store.ParsedClick;
import io.linkshard.create.analytics.store.ScannerSignals;
import io.linkshard.create.analytics.store.Visit;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ClickEventParserTest {
    private static final Instant NOW = Instant.parse("2026-06-15T10:07:00Z");
    private static final ClickEventParser PARSER =
            new ClickEventParser(new GeoSettings(""), Clock.fixed(NOW, ZoneOffset.UTC));

    @Test
    void aLateVisitIsLateWhoeverMadeItAndAPrefetchIsABots() {
        assertThat(parse(Map.of()).visit().kind()).isEqualTo(Visit.Kind.CLICK);
        assertThat(parse(Map.of("prefetch", true)).visit().kind()).isEqualTo(Visit.Kind.BOT);
        assertThat(parse(Map.of("userAgent", "TelegramBot")).visit().kind()).isEqualTo(Visit.Kind.BOT);
        assertThat(parse(Map.of("userAgent", "TelegramBot", "late", true))
                        .visit()
                        .kind())
                .isEqualTo(Visit.Kind.LATE);
    }

    @Test
    void everyBotHasAReasonAndOnlyAProgramsNetworkIsSummed() {
        Visit named = parse(Map.of("userAgent", "TelegramBot", "address", "203.0.113.0"))
                .visit();
        Visit prefetched =
                parse(Map.of("prefetch", true, "address", "203.0.113.0")).visit();

        assertThat(Dimension.OF_BOTS).map(named::value).containsExactly("userAgent", "203.0.113.0/24");
        assertThat(Dimension.OF_BOTS).map(prefetched::value).containsExactly("prefetch", "");
    }

    @Test
    void onlyBrowsersOnPublicNetworksAreCheckedForScanners() {
        assertThat(List.of("203.0.113.0", "100.128.0.0", "172.32.0.0", "2001:db8::"))
                .allMatch(address -> parse(Map.of("address", address)).signals() != null);
        assertThat(List.of(
                        "127.0.0.0",
                        "10.1.2.0",
                        "172.31.0.0",
                        "192.168.1.0",
                        "100.64.0.0",
                        "169.254.1.0",
                        "::",
                        "fd00::",
                        "fe80::",
                        "x"))
                .allMatch(address -> parse(Map.of("address", address)).signals() == null);
        assertThat(List.of("curl/8.5.0", "Wget/1.21", "TelegramBot"))
                .allMatch(agent -> parse(Map.of("address", "203.0.113.0", "userAgent", agent))
                                .signals()
                        == null);
    }

    @Test
    void aClickIsInDoubtWithBareHeadersOrRightAfterAnotherLink() {
        assertThat(Stream.of("a", "a", "b")
                        .map(code -> parse(Map.of("address", "203.0.113.0", "visitor", "a".repeat(16), "code", code)))
                        .map(click -> click.signals().inDoubt()))
                .containsExactly(false, false, true);
        assertThat(parse(Map.of("address", "203.0.113.0", "bareHeaders", true)).signals())
                .extracting(ScannerSignals::bare, ScannerSignals::inDoubt)
                .containsExactly(true, true);
    }

    @Test
    void aFieldOfALaterVersionIsSkipped() {
        assertThat(parse(Map.of("weather", "hail")).visit())
                .isEqualTo(parse(Map.of()).visit());
    }

    @Test
    void aRepeatedTagCountsOnce() {
        assertThat(parse(Map.of("tags", List.of("sms", "春", "sms"))).tags()).containsExactly("sms", "春");
    }

    @Test
    void aRecordThatCouldNotBeStoredIsRefusedWithItsReason() {
        long tooLate = NOW.plus(Duration.ofDays(1)).toEpochMilli();
        Map<Map<String, Object>, String> reasons = Map.of(
                Map.of("v", 2), "v must be 1",
                Map.of("id", "abc"), "id must be 32 hex digits",
                Map.of("visitor", "z".repeat(16)), "visitor must be 16 hex digits",
                Map.of("time", 1), "id must begin with the time",
                Map.of("time", tooLate, "id", id(tooLate)), "time is more than a day ahead",
                Map.of("domain", -1), "domain and code must name a link",
                Map.of("workspace", 0), "workspace and group must be ids",
                Map.of("variant", "x".repeat(8193)), "variant is too long",
                Map.of("tags", Collections.nCopies(21, "a")), "tags are too many",
                Map.of("tags", List.of("x".repeat(65))), "a tag is too long");
        reasons.forEach(
                (changes, reason) -> assertThatThrownBy(() -> parse(changes)).hasMessage(reason));
        assertThatThrownBy(() -> PARSER.read(null)).hasMessage("The record is empty");
        assertThatThrownBy(() -> PARSER.read("null".getBytes(UTF_8))).hasMessage("The record is empty");
    }

    private static ParsedClick parse(Map<String, Object> changes) {
        Map<String, Object> event = new HashMap<>(Map.of(
                "v",
                1,
                "id",
                id(NOW.toEpochMilli()),
                "time",
                NOW.toEpochMilli(),
                "code",
                "spring",
                "workspace",
                1,
                "group",
                2,
                "visitor",
                "0123456789abcdef"));
        event.putAll(changes);
        return PARSER.read(Json.MAPPER.writeValueAsBytes(event));
    }

    private static String id(long time) {
        return HexFormat.of().toHexDigits(time, 12) + "0".repeat(20);
    }
}
