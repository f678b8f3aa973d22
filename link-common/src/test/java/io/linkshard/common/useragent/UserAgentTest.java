package io.linkshard.common.useragent;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The headers written here are model-labelled. */
class UserAgentTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            mobile|ios|false|Mozilla/5.0 (iPhone; CPU iPhone OS 17_4 like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148 MicroMessenger/8.0.47
            tablet|ios|false|Mozilla/5.0 (iPad; CPU OS 17_4 like Mac OS X) AppleWebKit/605.1.15 Version/17.4 Mobile/15E148 Safari/604.1
            mobile|android|false|Mozilla/5.0 (Linux; Android 10; CUBOT X30) AppleWebKit/537.36 Chrome/120.0.0.0 Mobile Safari/537.36
            mobile|harmonyos|false|Mozilla/5.0 (Phone; OpenHarmony 5.0) AppleWebKit/537.36 Chrome/114.0.0.0 Safari/537.36 ArkWeb/4.1.6.1 Mobile
            desktop|windows|false|Mozilla/5.0 (Windows NT 10.0; Win64; x64; rv:128.0) Gecko/20100101 Firefox/128.0
            desktop|chromeos|false|Mozilla/5.0 (X11; CrOS x86_64 14541.0.0) AppleWebKit/537.36 Chrome/120.0.0.0 Safari/537.36
            desktop|macos|true|Mozilla/5.0 (Macintosh; Intel Mac OS X 10_11_1) Safari/601.2.4 facebookexternalhit/1.1 Facebot Twitterbot/1.0
            desktop|linux|true|Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 HeadlessChrome/120.0.0.0 Safari/537.36
            ''|''|true|TelegramBot (like TwitterBot)
            ''|''|true|python-requests/2.31.0
            ''|''|true|
            ''|''|false|curl/8.5.0""")
    void rulesAndLimitedLinksSee(String formFactor, String os, boolean maybeBot, String userAgent) {
        assertThat(UserAgent.of(userAgent))
                .extracting(UserAgent::formFactor, UserAgent::os, UserAgent::maybeBot)
                .containsExactly(formFactor, os, maybeBot);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            tv|tablet|Mozilla/5.0 (Linux; Android 12; Android TV) AppleWebKit/537.36 Chrome/120.0.0.0 Safari/537.36
            console|desktop|Mozilla/5.0 (Windows NT 10.0; Win64; x64; Xbox; Xbox One) AppleWebKit/537.36 Edge/44.18363.8131
            tablet|tablet|Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 CriOS/120 Safari/605.1.15
            ''|desktop|Wget/1.21.3 (linux-gnu)""")
    void statisticsKnowMoreDevicesThanRulesDo(String device, String formFactor, String header) {
        assertThat(UserAgent.of(header))
                .extracting(UserAgent::device, UserAgent::formFactor)
                .containsExactly(device, formFactor);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            false|Lynx/2.9.0
            false|
            true|Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 Chrome/120.0.0.0 Safari/537.36 Iframely/1.3.1""")
    void aStrangeHeaderIsInDoubtButOnlyEvidenceMakesABot(boolean bot, String header) {
        assertThat(UserAgent.of(header))
                .extracting(UserAgent::bot, UserAgent::maybeBot)
                .containsExactly(bot, true);
    }
}
