package io.linkshard.create.shortdomain;

import io.linkshard.create.platform.message.InvalidValueException;
import io.linkshard.create.platform.message.Message;
import io.linkshard.create.shortdomain.destination.Destination;
import io.linkshard.create.shortdomain.destination.DestinationSettings;
import org.springframework.stereotype.Component;

/** Checks every destination, whether it comes from the API, the console or an import. */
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
            throw new InvalidValueException(Message.of("domain.leads-to-short-domain"));
        }
        if (domains.directory().blocks(destination.url())) {
            throw new InvalidValueException(Message.of("domain.host-blocked"));
        }
        if (!domains.allows(destination)) {
            throw new InvalidValueException(Message.of("domain.host-not-allowed"));
        }
        return destination.url();
    }
}
