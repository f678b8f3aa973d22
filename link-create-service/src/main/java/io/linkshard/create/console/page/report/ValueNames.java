package io.linkshard.create.console.page.report;

import io.linkshard.create.analytics.store.Dimension;
import io.linkshard.create.console.i18n.Localizer;
import java.util.Locale;

/** The values of breakdowns in the viewer's language. */
final class ValueNames {
    /** The row for all values that a breakdown does not name. No filter stands for it. */
    static final String OTHER = "other";

    private ValueNames() {}

    /** What a visitor sent is never taken for a message's key. */
    static String of(Localizer localizer, Dimension dimension, String value) {
        if (dimension.equals(Dimension.DEVICE)
                || dimension.equals(Dimension.TRIGGER)
                || value.equals(dimension.whenMissing())
                || value.equals(OTHER)) {
            return localizer.textOr("value." + (value.equals("none") ? "not-set" : value), value);
        }
        String name = switch (dimension.label()) {
            case "country" -> new Locale("", value).getDisplayCountry(localizer.locale());
            case "language" -> Locale.forLanguageTag(value).getDisplayName(localizer.locale());
            default -> value;
        };
        return name.isEmpty() ? value : name;
    }
}
