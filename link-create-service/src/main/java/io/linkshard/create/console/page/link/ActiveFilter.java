package io.linkshard.create.console.page.link;

import io.linkshard.create.console.i18n.Localizer;
import io.linkshard.create.link.search.LinkFilters;
import io.linkshard.create.platform.input.Text;
import java.util.List;
import java.util.Map;

/** One filter of a list, a report or a bulk edit, as a page names it. */
record ActiveFilter(String name, String value, String label, String text) {

    static List<ActiveFilter> of(Map<String, String> filters, Localizer localizer) {
        return LinkFilters.NAMES.stream()
                .filter(filters::containsKey)
                .map(name -> {
                    String value = filters.getOrDefault(name, "");
                    return new ActiveFilter(
                            name, value, localizer.text("filter." + name), text(name, value, localizer));
                })
                .toList();
    }

    private static String text(String name, String value, Localizer localizer) {
        return switch (name) {
            case "status", "clicked", "converted" -> localizer.textOr(name + "." + value, value);
            case "without" -> localizer.textOr("by." + value, value);
            case "createdFrom", "createdTo" -> localizer.time(Text.parseInstant(value));
            default -> value;
        };
    }
}
