package io.linkshard.create.console.i18n;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.Problem;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.springframework.context.support.ResourceBundleMessageSource;

class LocalizerTest {
    private final Localizer english = localizer(Locale.ENGLISH);
    private final Localizer chinese = localizer(Locale.SIMPLIFIED_CHINESE);

    @Test
    void fieldErrorsBecomeSentencesWithTheFieldsLabels() {
        Message detail = ApiException.invalid(List.of(
                        new Problem.FieldError("url", Message.of("domain.scheme-not-allowed", "ftp")),
                        new Problem.FieldError("rules[0].url", Message.of("input.required"))))
                .detail();

        assertThat(detail.english())
                .isEqualTo("url has the scheme 'ftp', which is not allowed; rules[0].url is required");
        assertThat(english.message(detail))
                .isEqualTo("Destination has the scheme 'ftp', which is not allowed. rules[0].url is required.");
        assertThat(chinese.message(detail)).isEqualTo("“目标网址”使用了不允许的协议 ftp。“rules[0].url”不能为空。");
    }

    @Test
    void aMessageThatNamesAFieldOfTheApiIsReworded() {
        Message message = Message.of("link.expires-before-start");

        assertThat(message.english()).isEqualTo("must be after startsAt");
        assertThat(english.message(message)).isEqualTo("must be after the start");
    }

    @Test
    void textWithoutACodeIsShownAsItIs() {
        assertThat(chinese.message(Message.decode("url is required", null))).isEqualTo("url is required");
    }

    private static Localizer localizer(Locale locale) {
        ResourceBundleMessageSource labels = new ResourceBundleMessageSource();
        labels.setBasename("console/messages");
        labels.setDefaultEncoding("UTF-8");
        labels.setFallbackToSystemLocale(false);
        return new Localizer(labels, locale, ZoneOffset.UTC, Instant.EPOCH);
    }
}
