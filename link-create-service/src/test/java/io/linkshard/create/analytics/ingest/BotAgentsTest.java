package io.linkshard.create.analytics.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.common.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;

class BotAgentsTest {
    private static final BotAgents AGENTS = new BotAgents();
    private static final String WEB_VIEW =
            "AppleWebKit/537.36 (KHTML, like Gecko) Version/4.0 Chrome/130.0.6723.58 Mobile Safari/537.36";

    /**
     * The test cases of Yauaa (Niels Basjes, Apache-2.0), with that project's labels. The exceptions were written with
     * the half whose checksum is even. Do not look at the other half to write more, or it will measure nothing.
     *
     * <p>Its browsers are a parser's hard cases, and some are bots that it files under the browser they name.
     */
    @Test
    void onAgentsThatWereHeldOut() throws IOException {
        Set<String> bots = new HashSet<>();
        Set<String> browsers = new HashSet<>();
        for (Resource file :
                new PathMatchingResourcePatternResolver().getResources("classpath*:UserAgents/**/*.yaml")) {
            for (String item : file.getContentAsString(UTF_8).split("(?m)^- ", -1)) {
                String header = field(item, "(?:user_agent_string|'?User-Agent'?)");
                String device = field(item, "DeviceClass");
                if (!item.startsWith("test:") || !isHeldOut(header) || BotAgents.isCommandLine(header)) {
                    continue;
                }
                if (device.startsWith("Robot")) {
                    bots.add(header);
                } else if (field(item, "AgentClass").startsWith("Browser")
                        && device.matches("Desktop|Phone|Tablet|Mobile")) {
                    browsers.add(header);
                }
            }
        }

        assertThat(bots).hasSizeGreaterThan(300);
        assertThat(browsers).hasSizeGreaterThan(1500);
        double caught = shareOfBots("Yauaa's bots", bots);
        assertThat(shareOfBots("Yauaa's browsers", browsers)).isLessThan(0.03);
        assertThat(caught).isGreaterThanOrEqualTo(0.95);
    }

    /** The file {@code dist/user-agents.json} of the npm package {@code user-agents} (Intoli, BSD-2-Clause). */
    @Test
    @EnabledIfSystemProperty(named = "browsers", matches = ".+")
    void onTheBrowsersOfRealVisitors() {
        Set<String> browsers = new HashSet<>(
                Json.MAPPER.readTree(Path.of(System.getProperty("browsers"))).findValuesAsString("userAgent"));

        assertThat(shareOfBots("Intoli's browsers", browsers)).isLessThanOrEqualTo(0.002);
    }

    /** Model-labelled. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "Lynx/2.9.0",
                "Mozilla/5.0",
                "Wget/1.21.3",
                "Mozilla/5.0 (Linux; Android 9; Discovery Pro) " + WEB_VIEW,
                "Mozilla/5.0 (Linux; Android 9; Power Bot Build/PPR1; wv) " + WEB_VIEW,
                "Mozilla/5.0 (Linux; Android 9; wv) " + WEB_VIEW + " MicroMessenger/7.0.9 Process/tools NetType/WIFI",
                "Mozilla/5.0 (Linux; Android 9; wv) " + WEB_VIEW
                        + " AlipayDefined(nt:WIFI,ws:320|504|2.0) AlipayClient/10.5",
                "Mozilla/5.0 (Linux; Android 9; wv) " + WEB_VIEW + " [FBAN/FB4A;FBCR/Movistar.com;]",
                "Mozilla/5.0 (Linux; Android 9; wv) " + WEB_VIEW + " NewsArticle/9.9.0"
            })
    void theListIsOverruledForPeople(String header) {
        assertThat(AGENTS.isBot(header)).isFalse();
    }

    /** Model-labelled. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "Microsoft Office/16.0 (Windows NT 10.0; Microsoft Outlook 16.0.17928; Pro)",
                "Dart/3.3 (dart:io)",
                "Mozilla/5.0 (X11; Linux x86_64) " + WEB_VIEW + " Proofpoint",
                "Mozilla/5.0 (Linux; Android 6.0.1; Nexus 5X Build/MMB29P) " + WEB_VIEW + " (compatible; Googlebot/2.1)"
            })
    void theExceptionsAddBotsAndHideNone(String header) {
        assertThat(AGENTS.isBot(header)).isTrue();
    }

    private static double shareOfBots(String name, Set<String> headers) {
        long bots = headers.stream().filter(AGENTS::isBot).count();
        System.out.println(name + ": " + bots + " of " + headers.size() + " are taken for bots");
        return bots / (double) headers.size();
    }

    private static boolean isHeldOut(String header) {
        CRC32 checksum = new CRC32();
        checksum.update(header.getBytes(UTF_8));
        return checksum.getValue() % 2 == 1;
    }

    /** Empty if the test case has none. */
    private static String field(String testCase, String name) {
        Matcher line = Pattern.compile("(?m)^ +" + name + " *: *'(.*)' *$").matcher(testCase);
        return line.find() ? line.group(1).replace("''", "'") : "";
    }
}
