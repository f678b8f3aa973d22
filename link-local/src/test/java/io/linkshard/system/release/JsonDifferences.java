package io.linkshard.system.release;

import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Compares an answer with a release's. An object may have gained fields, and an import notes; all else must be the same. */
final class JsonDifferences {

    private JsonDifferences() {}

    static List<String> between(JsonNode released, JsonNode today) {
        List<String> differences = new ArrayList<>();
        collect("", released, today, differences);
        return differences;
    }

    private static void collect(String path, JsonNode released, JsonNode today, List<String> differences) {
        if (released.isObject() && today.isObject()) {
            released.forEachEntry((name, value) -> collect(path + "/" + name, value, today.path(name), differences));
        } else if (path.endsWith("/notes") && today.isArray()) {
            released.valueStream()
                    .filter(note -> today.valueStream().noneMatch(note::equals))
                    .forEach(note -> differences.add(path + " no longer has " + brief(note)));
        } else if (released.isArray() && today.isArray()) {
            if (released.size() != today.size()) {
                differences.add(path + " had " + released.size() + " items and has " + today.size());
                return;
            }
            for (int i = 0; i < released.size(); i++) {
                collect(path + "/" + i, released.get(i), today.get(i), differences);
            }
        } else if (!released.toString().equals(today.toString())
                && !isCorrected(path, released, today)
                && !isReworded(released, today)) {
            differences.add(
                    path + " was " + brief(released) + " and is " + (today.isMissingNode() ? "missing" : brief(today)));
        }
    }

    /** Release 0.1.0 took a phone number for a formula, and wrote an apostrophe before it. */
    private static boolean isCorrected(String path, JsonNode released, JsonNode today) {
        return path.startsWith("/csv/")
                && released.stringValue("").matches("'[+-]\\d+")
                && released.stringValue().equals("'" + today.stringValue(""));
    }

    /** Codes may hold more than they did in release 0.1.0, and the error lists what. */
    private static boolean isReworded(JsonNode released, JsonNode today) {
        return released.stringValue("").equals("code may hold only letters, digits, '-', '_' and, between them, '.'")
                && today.stringValue("").startsWith("code may hold only letters, digits, emoji,");
    }

    private static String brief(JsonNode value) {
        String text = value.toString();
        return text.length() <= 200 ? text : text.substring(0, 200) + "...";
    }
}
