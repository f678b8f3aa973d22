package io.linkshard.create.analytics.store;

import java.time.Instant;

/**
 * A visit in the click log.
 *
 * @param id 32 hex digits, which sort by time
 */
public record LoggedClick(String id, Visit visit) {
    public Instant time() {
        return Instant.ofEpochMilli(ClickIds.time(ClickIds.parse(id)));
    }
}
