package io.linkshard.create.webhook;

import com.fasterxml.jackson.annotation.JsonValue;
import io.linkshard.create.link.store.EventOutbox;

/** The events that a webhook can choose. */
public enum EventType {
    LINK_CREATED("link.created"),
    LINK_UPDATED("link.updated"),
    LINK_DELETED("link.deleted"),
    LINK_CLICKED("link.clicked"),
    LINK_FIRST_CLICKED("link.first_clicked"),
    CONVERSION_CREATED(EventOutbox.CONVERSION_CREATED),
    IMPORT_FINISHED(EventOutbox.IMPORT_FINISHED);

    /** Is not chosen: whoever was told of a click must also hear that it was none. */
    public static final String CLICK_RECLASSIFIED = "link.click_reclassified";

    public static final String TEST = "webhook.test";
    public static final String BATCH = "batch";

    private final String label;

    EventType(String label) {
        this.label = label;
    }

    @JsonValue
    public String label() {
        return label;
    }
}
