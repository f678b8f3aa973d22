package io.linkshard.create.analytics.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The headers written here are model-labelled. */
class UserAgentParserTest {
    private static final UserAgentParser AGENTS = new UserAgentParser();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Chrome  | Windows | desktop | Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/131.0.0.0 Safari/537.36
            Safari  | iOS     | mobile  | Mozilla/5.0 (iPhone; CPU iPhone OS 18_1 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.1 Mobile/15E148 Safari/604.1
            Safari  | macOS   | desktop | Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.1 Safari/605.1.15
            Firefox | Linux   | desktop | Mozilla/5.0 (X11; Linux x86_64; rv:133.0) Gecko/20100101 Firefox/133.0
            Chrome  | Android | tablet  | Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/131.0.0.0 Safari/537.36
            Chrome  | Android | mobile  | Mozilla/5.0 (Linux; Android 11; CUBOT X50) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/120.0.0.0 Mobile Safari/537.36
            WeChat  | iOS     | mobile  | Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Mobile/15E148 MicroMessenger/8.0.50(0x1800323c) NetType/WIFI Language/zh_CN
            Chrome  | Android | mobile  | Mozilla/5.0 (Linux; Android 14; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/130.0.6723.58 Mobile Safari/537.36 Telegram-Android/11.2.3 (Google Pixel 8; Android 14; SDK 34; HIGH)
            Facebook | iOS    | mobile  | Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Mobile/21F79 [FBAN/FBIOS;FBAV/470.0.0.41.93;FBCR/BTC Botswana]
            curl    | ''      | ''      | curl/8.5.0
            Wget    | Linux   | ''      | Wget/1.21.3 (linux-gnu)
            ''      | ''      | ''      | ÿþ something strange
            ''      | ''      | ''      | ''
            """)
    void peopleAreNoBots(String browser, String os, String device, String header) {
        assertThat(AGENTS.read(header, 1)).isEqualTo(new UserAgentParser.Agent(browser, os, device, false));
        if (header.startsWith("Mozilla")) {
            assertThat(AGENTS.parse(header, false)).isEqualTo(AGENTS.parse(header, true));
        }
    }

    @Test
    void aWorkspacePastItsAllowanceLosesOnlyTheNamesOfRareBrowsers() {
        String silk =
                "Mozilla/5.0 (Linux; Android 9; KFMAWI) AppleWebKit/537.36 Silk/120.%d like Chrome/120.0 Safari/537.36";

        List<String> names = IntStream.range(0, 2 * UserAgentParser.NEW_HEADERS_AT_ONCE)
                .mapToObj(i -> AGENTS.read(silk.formatted(i), 2).browser())
                .toList();

        assertThat(names.subList(0, UserAgentParser.NEW_HEADERS_AT_ONCE)).containsOnly("Amazon Silk");
        assertThat(names).contains("Chrome");
        assertThat(AGENTS.read(silk.formatted(99_999), 3).browser()).isEqualTo("Amazon Silk");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "WhatsApp/2.24.20.89 A",
                "Slackbot-LinkExpanding 1.0 (+https://api.slack.com/robots)",
                "TelegramBot (like TwitterBot)",
                "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_11_1) AppleWebKit/601.2.4 (KHTML, like Gecko) Version/9.0.1 Safari/601.2.4 facebookexternalhit/1.1 Facebot Twitterbot/1.0",
                "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) HeadlessChrome/131.0.0.0 Safari/537.36",
                "Mozilla/5.0 (compatible; SomethingNew/1.0)",
                "Blackbox Exporter/0.25.0",
                "python-requests/2.32.3",
                "Java-http-client/17.0.15"
            })
    void previewsCrawlersMonitorsAndLibrariesAreBots(String header) {
        assertThat(AGENTS.read(header, 1).bot()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"bot, 92, 88, 92", "browser, 69, 0, 1"})
    void thePublicSampleIsToldApart(String kind, int size, long fewestFlagged, long mostFlagged) throws IOException {
        List<String> headers = Files.readAllLines(Path.of("src/test/data/user-agents.tsv")).stream()
                .map(line -> line.split("\t"))
                .filter(cells -> cells[0].equals(kind))
                .map(cells -> cells[3])
                .toList();

        assertThat(headers).hasSize(size);
        assertThat(headers.stream()
                        .filter(header -> AGENTS.read(header, 1).bot())
                        .count())
                .isBetween(fewestFlagged, mostFlagged);
    }
}
