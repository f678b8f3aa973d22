package io.linkshard.create.platform.message;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.linkshard.common.Json;
import io.linkshard.common.code.ShortCode;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;

class MessageTest {
    private static final Message RANGE = Message.of("input.whole-number", 1, 1_000_000);
    private static final Message NESTED = Message.of("domain.not-a-url-because", Message.of("domain.no-host"));

    @Test
    void numbersAreNotGrouped() {
        assertThat(RANGE.english()).isEqualTo("must be a whole number from 1 to 1000000");
        assertThat(RANGE.in(Locale.SIMPLIFIED_CHINESE)).isEqualTo("必须是 1 到 1000000 之间的整数");
    }

    @Test
    void apostrophesSurviveWithAndWithoutArguments() {
        assertThat(Message.of("domain.not-in-workspace").english()).isEqualTo("is not one of this workspace's domains");
        assertThat(Message.of("domain.scheme-not-allowed", "ftp").english())
                .isEqualTo("has the scheme 'ftp', which is not allowed");
    }

    @ParameterizedTest
    @ValueSource(strings = {"it's {0}", "{", "$1\\", "''", "input.required", "[\"input.required\"]", ""})
    void aUsersTextStaysText(String text) {
        Message message = Message.of("domain.scheme-not-allowed", text);

        assertThat(message.in(Locale.SIMPLIFIED_CHINESE)).isEqualTo("使用了不允许的协议 " + text);
        assertThat(Message.decode(message.english(), message.encode())).isEqualTo(message);
        assertThat(Message.verbatim(text).in(Locale.SIMPLIFIED_CHINESE)).isEqualTo(text);
    }

    @Test
    void aMessageInsideAnotherIsTranslatedToo() {
        assertThat(NESTED.in(Locale.SIMPLIFIED_CHINESE)).endsWith("缺少主机名");
        assertThat(Message.list(List.of(RANGE, NESTED)).english()).isEqualTo(RANGE + "; " + NESTED);
    }

    @Test
    void jsonHoldsTheEnglishText() {
        String json = Json.MAPPER.writeValueAsString(RANGE);

        assertThat(json).isEqualTo("\"must be a whole number from 1 to 1000000\"");
        assertThat(Json.MAPPER.readValue(json, Message.class)).isEqualTo(Message.verbatim(RANGE.english()));
    }

    @Test
    void theStoredFormIsPinned() {
        String stored = "[\"domain.not-a-url-because\",[\"domain.no-host\"]]";

        assertThat(NESTED.encode()).isEqualTo(stored);
        assertThat(Message.decode(NESTED.english(), stored)).isEqualTo(NESTED);
    }

    @ParameterizedTest
    @NullSource
    @ValueSource(
            strings = {
                "",
                "[]",
                "{}",
                "[\"cut off",
                "[\"input.from-the-future\"]",
                "[\"no-bundle\"]",
                "[\"input.required\"]"
            })
    void storedTextIsShownAsItIsUnlessItsCodeSaysTheSame(String encoded) {
        assertThat(Message.decode("is odd", encoded)).isEqualTo(Message.verbatim("is odd"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "a b", "api"})
    void aRefusedShortCodeIsTranslated(String code) {
        IllegalArgumentException refusal = assertThrows(IllegalArgumentException.class, () -> new ShortCode(code));
        Message reason = InvalidValueException.reasonOf(refusal);

        assertThat(reason.english()).isEqualTo(refusal.getMessage());
        assertThat(reason.in(Locale.SIMPLIFIED_CHINESE)).containsPattern("\\p{IsHan}");
    }
}
