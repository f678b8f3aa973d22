package io.linkshard.redirect.click;

import io.linkshard.common.Json;
import io.linkshard.common.click.ClickEvent;
import io.linkshard.common.entry.LinkEntry;
import io.linkshard.common.net.Addresses;
import io.linkshard.redirect.visitor.Fingerprints;
import io.linkshard.redirect.visitor.Visitor;
import java.security.SecureRandom;
import java.util.HexFormat;

/** Makes a click's event. For one thread. */
final class ClickEncoder {
    private static final HexFormat HEX = HexFormat.of();

    private final Fingerprints fingerprints = new Fingerprints();
    private final String node;
    private int sequence;

    ClickEncoder() {
        byte[] random = new byte[6];
        new SecureRandom().nextBytes(random);
        node = HEX.formatHex(random);
    }

    Parcel encode(Click click) {
        Visitor visitor = click.visitor();
        LinkEntry entry = click.entry();
        byte[] address = visitor.address();
        String userAgent = visitor.userAgent();
        ClickEvent event = new ClickEvent(
                ClickEvent.VERSION,
                HEX.toHexDigits(click.time(), 12) + node + HEX.toHexDigits(sequence++),
                click.time(),
                click.key().domainId(),
                click.key().code().value(),
                entry.workspaceId(),
                entry.groupId(),
                entry.tags(),
                click.late(),
                click.variant(),
                visitor.referrer(),
                userAgent,
                visitor.language(),
                visitor.country(),
                Addresses.mask(address),
                fingerprints.of(click.site(), address, userAgent),
                visitor.prefetch());
        return new Parcel(click.key().shard(), Json.write(event));
    }
}
