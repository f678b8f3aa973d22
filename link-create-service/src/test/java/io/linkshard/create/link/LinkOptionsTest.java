package io.linkshard.create.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.linkshard.common.Json;
import io.linkshard.common.code.LinkKey;
import io.linkshard.common.entry.Rule;
import io.linkshard.common.entry.Variant;
import io.linkshard.create.link.code.CodeRequest;
import io.linkshard.create.link.code.Strategy;
import java.net.URL;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class LinkOptionsTest {
    private static final String URL = "https://example.com/";
    private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");
    private static final LinkOptions PLAIN = LinkOptions.DEFAULTS.with(draft -> draft.url = URL);
    private static final Origin BY_API = new Origin(1, null, "api", null, null, null);
    private static final CodeRequest CODE = new CodeRequest(null, Strategy.HASH, 6, true, null, false);

    static Stream<Arguments> brokenRules() {
        String permanent =
                "redirectStatus must be 302 or 307 with maxClicks, password, confirm, rules or variants: browsers remember a 301 and would not ask again";
        LinkOptions moved = PLAIN.with(draft -> draft.redirectStatus = 301);
        return Stream.of(
                Arguments.of(
                        PLAIN.with(draft -> draft.startsAt = draft.expiresAt = NOW.plusSeconds(9)),
                        "expiresAt must be after startsAt"),
                Arguments.of(
                        PLAIN.with(draft -> draft.redirectStatus = 303), "redirectStatus must be 301, 302, 307 or 308"),
                Arguments.of(
                        PLAIN.with(draft -> draft.rules = rule(null, null)),
                        "rules[0].when must have at least one valid condition"),
                Arguments.of(
                        PLAIN.with(draft -> draft.rules = rule(NOW, NOW)), "rules[0].when.until must be after from"),
                Arguments.of(moved.with(draft -> draft.maxClicks = 1L), permanent),
                Arguments.of(moved.with(draft -> draft.passwordHash = "hash"), permanent),
                Arguments.of(moved.with(draft -> draft.confirm = true), permanent),
                Arguments.of(moved.with(draft -> draft.rules = rule(NOW, null)), permanent),
                Arguments.of(moved.with(draft -> draft.variants = List.of(new Variant(URL, 1))), permanent));
    }

    @ParameterizedTest
    @MethodSource("brokenRules")
    void noCreateImportOrEditCanBreakARule(LinkOptions broken, String detail) {
        assertThatThrownBy(() -> newLink(broken, BY_API)).hasMessage(detail);
        assertThatThrownBy(() -> newLink(PLAIN, BY_API).imported(broken, null, 0, 0))
                .hasMessage(detail);
        assertThatThrownBy(() -> stored(PLAIN).edited(broken)).hasMessage(detail);
    }

    @ParameterizedTest
    @MethodSource("brokenRules")
    void aStoredLinkThatBreaksARuleCanStillBeServedBannedDeletedAndMended(LinkOptions broken) {
        Link link = stored(broken);

        assertThat(link.entry(new LifecycleSettings(Duration.ZERO, null, Duration.ofDays(1)))
                        .version())
                .isEqualTo(1);
        assertThat(link.withBan(true).status(NOW)).isEqualTo(LinkStatus.BANNED);
        assertThat(link.deleted(NOW).status(NOW)).isEqualTo(LinkStatus.DELETED);
        assertThat(link.edited(PLAIN).status(NOW)).isEqualTo(LinkStatus.ACTIVE);
    }

    @Test
    void onlyAnImportOrAnEditCanGiveAnExpiryThatHasPassed() {
        LinkOptions ended = PLAIN.with(draft -> draft.expiresAt = NOW);

        assertThatThrownBy(() -> newLink(ended, BY_API)).hasMessage("expiresAt must be in the future");
        assertThatCode(() -> newLink(ended, new Origin(1, null, "import", null, null, 7L)))
                .doesNotThrowAnyException();
        assertThat(stored(PLAIN).edited(ended).status(NOW)).isEqualTo(LinkStatus.EXPIRED);
    }

    /** These bytes decide {@code hash} codes. A new option that shows here would give every URL a new code. */
    @Test
    void anOptionAtItsDefaultAddsNothingToTheJson() {
        assertThat(Json.MAPPER.writeValueAsString(PLAIN))
                .isEqualTo("{\"url\":\"https://example.com/\",\"enabled\":true,\"redirectStatus\":302}");
    }

    private static List<Rule> rule(Instant from, Instant until) {
        return List.of(new Rule(new Rule.When(null, null, null, null, null, from, until), URL));
    }

    private static NewLink newLink(LinkOptions options, Origin origin) {
        return NewLink.of(1, 0, options, CODE, origin, null, NOW);
    }

    private static Link stored(LinkOptions options) {
        return new Link(
                LinkKey.of(0, "code"),
                1,
                1,
                Link.Tier.WHOLE,
                options,
                false,
                null,
                0,
                0,
                RequestId.random(),
                BY_API,
                NOW,
                NOW);
    }
}
