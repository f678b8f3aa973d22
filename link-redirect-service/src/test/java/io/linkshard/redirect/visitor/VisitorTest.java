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
                new VisitorSettings(List.of("10.0.0.0/8"), "X-Forwarded-For", new VisitorSettings.Geo("X-Country", "")),
                meters);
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

    @ParameterizedTest
    @CsvSource({
        "X-Forwarded-For, 10.0.0.1, 203.0.113.1",
        "Forwarded, 10.0.0.1, 203.0.113.2",
        "CF-Connecting-IP, 10.0.0.1, 203.0.113.3",
        "True-Client-IP, 10.0.0.1, 10.0.0.1",
        "Forwarded, 198.51.100.4, 198.51.100.4",
        "CF-Connecting-IP, 198.51.100.4, 198.51.100.4"
    })
    void onlyTheChosenHeaderOfATrustedProxyNamesTheAddress(String chosen, String peer, String address)
            throws UnknownHostException {
        var headers = new DefaultHttpHeaders()
                .add("X-Forwarded-For", "203.0.113.1")
                .add("Forwarded", "for=203.0.113.2;proto=https")
                .add("CF-Connecting-IP", "203.0.113.3");
        var settings = new VisitorSettings(List.of("10.0.0.0/8"), chosen, new VisitorSettings.Geo("", ""));

        Visitor visitor = new VisitorReader(settings, new SimpleMeterRegistry())
                .of(InetAddress.getByAddress(IpAddresses.parse(peer)), headers);

        assertThat(visitor.address()).isEqualTo(IpAddresses.parse(address));
    }

    /** The first two are networks of the Technical University of Munich. */
    @ParameterizedTest
    @CsvSource({"'', 131.159.0.1, DE", "'', 2001:4ca0::1, DE", "'', 10.0.0.1, ''", "none, 131.159.0.1, ''"})
    void rulesKnowTheCountryWithNoSetUp(String database, String peer, String country) throws UnknownHostException {
        var settings = new VisitorSettings(List.of(), "X-Forwarded-For", new VisitorSettings.Geo("", database));
        Visitor visitor = new VisitorReader(settings, new SimpleMeterRegistry())
                .of(InetAddress.getByAddress(IpAddresses.parse(peer)), new DefaultHttpHeaders());

        assertThat(new CountryLookup(settings).of(visitor)).isEqualTo(country);
    }
}
