package io.linkshard.create.platform.web;

import java.util.List;
import org.springframework.boot.tomcat.TomcatConnectorCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.security.web.firewall.HttpFirewall;
import org.springframework.security.web.firewall.StrictHttpFirewall;

/**
 * Lets one segment of a path name a code, tag or group that holds {@code /}, {@code \}, {@code ;} or {@code %}. Routes
 * and their permissions are both matched on the path as it was sent, so an encoded slash divides nothing.
 */
@Configuration(proxyBeanMethods = false)
class EncodedPaths {

    @Bean
    TomcatConnectorCustomizer keepEncodedSlashes() {
        return connector -> {
            connector.setEncodedSolidusHandling("passthrough");
            connector.setEncodedReverseSolidusHandling("passthrough");
        };
    }

    /** A bare semicolon stays refused: Spring would cut the segment there, and act on another name. */
    @Bean
    HttpFirewall firewall() {
        StrictHttpFirewall firewall = new StrictHttpFirewall();
        firewall.setAllowUrlEncodedPercent(true);
        firewall.getEncodedUrlBlocklist().removeIf(text -> text.matches("(?i)(%2f|%5c|%3b)+"));
        firewall.getDecodedUrlBlocklist().retainAll(List.of("//", "\0", "\n", "\r"));
        return firewall;
    }
}
