package io.linkshard.create.analytics.store;

import java.util.List;

/**
 * What clicks are broken down by.
 *
 * <p>To add one, give it the next id, put it in {@link #ALL}, and set its value with {@link Visit#with}. No row needs
 * to change: visits that were stored without the dimension have no value for it.
 *
 * @param id stored in rows, so it never changes and is never used again
 * @param label the breakdown's name in the API
 * @param whenMissing what is shown for a visit that has no value
 */
public record Dimension(int id, String label, String whenMissing) {
    public static final Dimension COUNTRY = new Dimension(0, "country", "unknown");
    public static final Dimension CITY = new Dimension(1, "city", "unknown");
    public static final Dimension REFERRER = new Dimension(2, "referrer", "direct");
    public static final Dimension BROWSER = new Dimension(3, "browser", "unknown");
    public static final Dimension OS = new Dimension(4, "os", "unknown");
    public static final Dimension DEVICE = new Dimension(5, "device", "unknown");
    public static final Dimension LANGUAGE = new Dimension(6, "language", "unknown");
    public static final Dimension VARIANT = new Dimension(7, "variant", "none");

    /** In the order in which reports give them. */
    public static final List<Dimension> ALL = List.of(COUNTRY, CITY, REFERRER, BROWSER, OS, DEVICE, LANGUAGE, VARIANT);

    /** The ids below this are stored by position, so it can never change. Later ones are stored with their id as a tag. */
    static final int FIXED_COUNT = 8;

    /** How a value is shown. Only a missing one, which is the empty string, changes. */
    public String show(String value) {
        return value.isEmpty() ? whenMissing : value;
    }

    boolean isFixed() {
        return id < FIXED_COUNT;
    }
}
