package io.linkshard.redirect.visitor;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.netty.handler.codec.http.HttpHeaders;
import java.net.InetAddress;
import java.util.List;

/** Makes visitors for the tests of other packages. */
public final class TestVisitors {
    private TestVisitors() {}

    /** One who came through a trusted proxy, which names the country in {@code X-Country}. */
    public static Visitor proxied(HttpHeaders headers) {
        InetAddress proxy = InetAddress.getLoopbackAddress();
        var settings = new VisitorSettings(List.of(proxy.getHostAddress()), new VisitorSettings.Geo("X-Country", ""));
        return new Visitors(settings, new SimpleMeterRegistry()).of(proxy, headers);
    }
}
