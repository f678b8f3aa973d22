package io.linkshard.system.docs;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.local.process.InstalledFiles;
import io.linkshard.system.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** {@code docs/configuration.md} has a row for every setting, and none for a setting that does not exist. */
class SettingsDocumentedIT {
    @Test
    void theServicesSettingsAreExactlyThoseInTheTables() throws Exception {
        Set<String> settings = Settings.ofServices(InstalledFiles.home()).keySet();

        Set<String> rows = documented("link\\.[^`]+");
        assertThat(settings.stream().filter(name -> !rows.contains(name)))
                .as("settings with no row")
                .isEmpty();
        assertThat(rows.stream().filter(name -> !settings.contains(name)))
                .as("rows with no setting")
                .isEmpty();
    }

    @Test
    void everyVariableThatTheLauncherTakesIsInATable() throws IOException {
        assertThat(Settings.ofLauncher(InstalledFiles.home())).isNotEmpty().isSubsetOf(documented("LINK_\\w+"));
    }

    /** The names in the first column of the page's tables. */
    private static Set<String> documented(String form) throws IOException {
        Set<String> names = new TreeSet<>();
        Files.readAllLines(InstalledFiles.home().resolve("docs/configuration.md")).stream()
                .filter(line -> line.startsWith("| `"))
                .map(row -> row.substring(0, row.indexOf('|', 1)))
                .forEach(cell -> names.addAll(groups(Pattern.compile("`(" + form + ")`"), cell)));
        return names;
    }

    private static List<String> groups(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(match -> match.group(1)).toList();
    }
}
