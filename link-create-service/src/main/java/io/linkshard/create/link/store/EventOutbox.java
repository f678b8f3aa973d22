package io.linkshard.create.link.store;

import io.linkshard.common.code.LinkKey;
import java.time.Instant;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;

/** Where other modules leave events for a workspace's webhooks. An event that no webhook wants costs no statement. */
public interface EventOutbox {
    String CONVERSION_CREATED = "conversion.created";
    String IMPORT_FINISHED = "import.finished";

    /**
     * @param key tells the event from the workspace's others of its type. Its id follows from that.
     * @param link whose code, domain, short URL, external id, group and tags are added to the data
     */
    record Event(
            String type,
            long workspaceId,
            String key,
            Instant time,
            @Nullable LinkKey link,
            Map<String, ?> data) {}

    /** @param transaction the one that makes the event true, on the main server or that of the event's link */
    void add(JdbcTemplate transaction, Event event);

    /** Removes a person's events from the deliveries that wait and from the log. It reads all of the workspace's. */
    void erase(long workspaceId, String externalId, Collection<LinkKey> links);
}
