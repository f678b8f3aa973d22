package io.linkshard.redirect.visitor;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.netty.handler.codec.http.HttpHeaders;
import java.net.InetAddress;
import java.util.List;

/** Makes visitors for the tests of other packages. */
public final class TestVisitors {
    private static final VisitorSettings SETTINGS = new VisitorSettings(
            List.of(InetAddress.getLoopbackAddress().getHostAddress()),
            "X-Forwarded-For",
            new VisitorSettings.Geo("X-Country", ""));

    private TestVisitors() {}

    /** One who came through a trusted proxy, which names the country in {@code X-Country}. */
    public static Visitor proxied(HttpHeaders headers) {
        return reader().of(InetAddress.getLoopbackAddress(), headers);
    }

    /** Trusts the loopback address as a proxy. */
    public static VisitorReader reader() {
        return new VisitorReader(SETTINGS, new SimpleMeterRegistry());
    }

    public static CountryLookup countries() {
        return new CountryLookup(SETTINGS);
    }
}
