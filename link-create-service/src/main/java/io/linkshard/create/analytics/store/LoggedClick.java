package io.linkshard.create.analytics.store;

import io.linkshard.common.code.LinkKey;
import java.time.Instant;

/**
 * A visit in the click log.
 *
 * @param id 32 hex digits, which sort by time
 * @param network the visitor's masked address, or empty if it is not known
 */
public record LoggedClick(String id, LinkKey link, Visit visit, String network) {

    public static LoggedClick of(ParsedClick click) {
        return new LoggedClick(ClickIds.format(click.id()), click.key(), click.visit(), click.network());
    }

    public Instant time() {
        return Instant.ofEpochMilli(ClickIds.time(ClickIds.parse(id)));
    }
}
