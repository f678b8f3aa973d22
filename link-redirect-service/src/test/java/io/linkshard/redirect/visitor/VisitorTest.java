package io.linkshard.redirect.visitor;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.common.net.IpAddresses;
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

    @Test
    void onlyATrustedProxyMayNameTheAddressAndTheCountry() throws UnknownHostException {
        MeterRegistry meters = new SimpleMeterRegistry();
        VisitorReader visitors = new VisitorReader(
                new VisitorSettings(List.of("10.0.0.0/8"), new VisitorSettings.Geo("X-Country", "")), meters);
        var headers = new DefaultHttpHeaders()
                .add("X-Forwarded-For", "1.1.1.1, ".repeat(200) + "203.0.113.9")
                .add("X-Forwarded-For", "10.9.9.9")
                .add("X-Country", "SE");

        Visitor proxied = visitors.of(InetAddress.getByAddress(IpAddresses.parse("10.0.0.1")), headers);
        Visitor direct = visitors.of(InetAddress.getByAddress(IpAddresses.parse("198.51.100.4")), headers);

        assertThat(proxied.address()).isEqualTo(IpAddresses.parse("203.0.113.9"));
        assertThat(proxied.country()).isEqualTo("SE");
        assertThat(direct.address()).isEqualTo(IpAddresses.parse("198.51.100.4"));
        assertThat(direct.country()).isNull();
        assertThat(meters.counter("link.forwarding.ignored").count()).isEqualTo(1);
    }
}
