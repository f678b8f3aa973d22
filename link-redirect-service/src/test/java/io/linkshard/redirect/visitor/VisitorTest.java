package io.linkshard.redirect.visitor;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.common.net.Addresses;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VisitorTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            de;q=0.3, fr-CA|fr-ca
            en-GB,en;q=0.9|en-gb
            de;q=0.25,fr; q=0.3,it;q=0.3|fr
            *,zh_CN;q=0.1|zh-cn
            fr;q=0|
            ,;,<b>,=1+1,x|""")
    void theLanguageIsTheMostWantedOne(String header, String tag) {
        assertThat(AcceptLanguage.best(header, any -> true)).isEqualTo(tag);
    }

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
    void anAgentIsReadCoarsely(String device, String os, boolean bot, String userAgent) {
        assertThat(Agent.of(userAgent)).isEqualTo(new Agent(device, os, bot));
    }

    @Test
    void onlyATrustedProxyMayNameTheAddressAndTheCountry() throws UnknownHostException {
        MeterRegistry meters = new SimpleMeterRegistry();
        Visitors visitors = new Visitors(
                new VisitorSettings(List.of("10.0.0.0/8"), new VisitorSettings.Geo("X-Country", "")), meters);
        var headers = new DefaultHttpHeaders()
                .add("X-Forwarded-For", "1.1.1.1, ".repeat(200) + "203.0.113.9")
                .add("X-Forwarded-For", "10.9.9.9")
                .add("X-Country", "SE");

        Visitor proxied = visitors.of(InetAddress.getByAddress(Addresses.parse("10.0.0.1")), headers);
        Visitor direct = visitors.of(InetAddress.getByAddress(Addresses.parse("198.51.100.4")), headers);

        assertThat(proxied.address()).isEqualTo(Addresses.parse("203.0.113.9"));
        assertThat(proxied.country()).isEqualTo("SE");
        assertThat(direct.address()).isEqualTo(Addresses.parse("198.51.100.4"));
        assertThat(direct.country()).isNull();
        assertThat(meters.counter("link.forwarding.ignored").count()).isEqualTo(1);
    }
}
