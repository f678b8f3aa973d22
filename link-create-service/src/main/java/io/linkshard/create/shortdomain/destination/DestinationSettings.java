package io.linkshard.create.shortdomain.destination;

import java.util.Set;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** @param appSchemes allowed beside http, https, mailto, tel and sms */
@ConfigurationProperties("link.destinations")
public record DestinationSettings(@DefaultValue Set<String> appSchemes) {

    public DestinationSettings {
        for (String scheme : appSchemes) {
            if (!scheme.matches("[a-z][a-z0-9+.-]*") || Destination.FORBIDDEN_SCHEMES.contains(scheme)) {
                throw new IllegalArgumentException("link.destinations.app-schemes: '" + scheme
                        + "' is not a lower-case scheme that can be allowed");
            }
        }
    }
}
