package io.linkshard.create.console.form;

import io.linkshard.create.console.ConsolePaths;
import io.linkshard.create.console.i18n.Localizer;
import io.linkshard.create.transfer.imports.ImportField;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * An import's options as its form gives them. Only a column that the user has changed is mapped by hand, so that the
 * others are still found afresh when the sheet or the mode changes.
 *
 * @param form the same values, to show again
 */
public record ImportForm(Map<String, String> values, Form form) {
    private static final List<String> PLAIN = List.of(
            "continues",
            "personal",
            "forwardQuery",
            "confirm",
            "clickIdParameter",
            "alphabet",
            "url",
            "domain",
            "group",
            "tags",
            "expiresAt",
            "maxClicks",
            "skipClicks",
            "visitsOf",
            "tz",
            "dateOrder",
            "encoding",
            "delimiter",
            "sheet",
            "headerRow");
    private static final List<String> COLUMNS =
            ImportField.all().stream().map(ImportField::option).toList();

    public static ImportForm of(Form given, Localizer ui) {
        Map<String, String> values = new TreeMap<>(Map.of("tz", ui.zone().getId()));
        for (String option : Stream.concat(PLAIN.stream(), COLUMNS.stream()).toList()) {
            String field = given.any("answer." + option) ? "answer." + option : option;
            if (given.any(field)) {
                values.put(option, given.value(field));
            }
        }
        if (values.containsKey("continues")) {
            // The form shows these, so one that is empty has been cleared and must not be taken from the earlier
            // import.
            PLAIN.forEach(option -> values.putIfAbsent(option, ""));
        }
        List<String> changed = given.values("column").stream()
                .filter(letter -> !given.value("is." + letter).equals(given.value("was." + letter)))
                .toList();
        changed.forEach(letter -> map(values, given.value("was." + letter), "none"));
        changed.forEach(letter -> map(values, given.value("is." + letter), letter));
        Form form = new Form("import");
        values.forEach(form::with);
        return new ImportForm(values, form);
    }

    public Map<String, String> mapped() {
        Map<String, String> mapped = new TreeMap<>(values);
        mapped.keySet().retainAll(COLUMNS);
        return mapped;
    }

    public Map<String, String> forRun(boolean trial) {
        Map<String, String> options = new HashMap<>(values);
        options.put("dryRun", Boolean.toString(trial));
        return options;
    }

    public String query() {
        return ConsolePaths.query(values);
    }

    private static void map(Map<String, String> values, String fieldKey, String column) {
        ImportField.all().stream()
                .filter(field -> field.key().equals(fieldKey))
                .forEach(field -> values.put(field.option(), column));
    }
}
