package io.linkshard.create.analytics.store;

import java.util.List;
import java.util.Locale;

/**
 * What clicks are broken down by.
 *
 * <p>To add one, give it the next id, put it in {@link #ALL}, add its {@link #column} to the click log and to conversions, and set its
 * value with {@link Visit#with}. No row needs to change: visits that were stored without the dimension have no value for it.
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
    public static final Dimension UTM_SOURCE = new Dimension(8, "utmSource", "none");
    public static final Dimension UTM_MEDIUM = new Dimension(9, "utmMedium", "none");
    public static final Dimension UTM_CAMPAIGN = new Dimension(10, "utmCampaign", "none");
    public static final Dimension UTM_TERM = new Dimension(11, "utmTerm", "none");
    public static final Dimension UTM_CONTENT = new Dimension(12, "utmContent", "none");
    public static final Dimension TRIGGER = new Dimension(13, "trigger", "link");

    /** Why a visit is a bot's. Clicks have none, so it is not one of {@link #ALL}. */
    public static final Dimension REASON = new Dimension(14, "reason", "unknown");

    /** The masked network of a bot's visit, for the sums. The click log has every visit's network anyway. */
    public static final Dimension BOT_NETWORK = new Dimension(15, "network", "unknown");

    /** In the order in which reports give them. */
    public static final List<Dimension> ALL = List.of(
            COUNTRY,
            CITY,
            REFERRER,
            BROWSER,
            OS,
            DEVICE,
            LANGUAGE,
            VARIANT,
            UTM_SOURCE,
            UTM_MEDIUM,
            UTM_CAMPAIGN,
            UTM_TERM,
            UTM_CONTENT,
            TRIGGER);

    /** What the visits of bots are broken down by. */
    public static final List<Dimension> OF_BOTS = List.of(REASON, BOT_NETWORK);

    /** The ids below this are stored by position, so it can never change. Later ones are stored with their id as a tag. */
    public static final int FIXED_COUNT = 8;

    /** How a value is shown. Only a missing one, which is the empty string, changes. */
    public String show(String value) {
        return value.isEmpty() ? whenMissing : value;
    }

    /** Its column in the click log, quoted for SQL: {@code `utm_source`}. */
    public String column() {
        return "`" + label.replaceAll("(?=[A-Z])", "_").toLowerCase(Locale.ROOT) + "`";
    }

    public boolean isFixed() {
        return id < FIXED_COUNT;
    }
}
