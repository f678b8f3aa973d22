package io.linkshard.create.analytics.store;

import java.util.List;
import java.util.Locale;

/** What clicks are broken down by. Stored rows depend on the order. */
public enum Dimension {
    COUNTRY,
    CITY,
    REFERRER,
    BROWSER,
    OS,
    DEVICE,
    LANGUAGE,
    VARIANT;

    public static final List<Dimension> ALL = List.of(values());

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** How a value is shown. Only a missing one, stored as the empty string, changes. */
    public String show(String value) {
        if (!value.isEmpty()) {
            return value;
        }
        return switch (this) {
            case REFERRER -> "direct";
            case VARIANT -> "none";
            default -> "unknown";
        };
    }
}
