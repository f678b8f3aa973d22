package io.linkshard.create.shortdomain;

import io.linkshard.create.shortdomain.destination.Destination;
import io.linkshard.create.shortdomain.destination.DestinationSettings;
import org.springframework.stereotype.Component;

/** The one gate that every destination passes, however it comes in. */
@Component
public final class Destinations {
    private final DestinationSettings settings;
    private final Domains domains;

    Destinations(DestinationSettings settings, Domains domains) {
        this.settings = settings;
        this.domains = domains;
    }

    /**
     * The URL to store and send.
     *
     * @throws IllegalArgumentException with a message that goes on from a field's name
     */
    public String accept(String typed) {
        Destination destination = Destination.parse(typed, settings.appSchemes());
        if (domains.isOurs(destination)) {
            throw new IllegalArgumentException("leads back to one of this service's own short domains");
        }
        if (domains.directory().blocks(destination.url())) {
            throw new IllegalArgumentException("leads to a host that an administrator has blocked");
        }
        if (!domains.allows(destination)) {
            throw new IllegalArgumentException(
                    "leads to a host that is not on the administrators' list of allowed hosts");
        }
        return destination.url();
    }
}
