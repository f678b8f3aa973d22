package io.linkshard.create.console.i18n;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.create.analytics.store.Dimension;
import io.linkshard.create.console.form.LinkForm;
import io.linkshard.create.link.LinkStatus;
import io.linkshard.create.link.search.LinkFilters;
import io.linkshard.create.transfer.imports.ImportField;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LabelsTest {
    private static final Path CONSOLE = Path.of("src/main/resources/console");

    @Test
    void bothLanguagesHaveEveryMessage() throws IOException {
        assertThat(bundle("messages_zh").keySet()).isEqualTo(bundle("messages").keySet());
    }

    @Test
    void everyKeyThatATemplateSpellsOutExists() throws IOException {
        Pattern key = Pattern.compile("#\\{([\\w.-]+)[}(]|:: (?:field|pick|tick|chips|empty)\\([^,]+, '([\\w.-]+)'");
        Set<String> used = new TreeSet<>();
        try (Stream<Path> files = Files.walk(CONSOLE.resolve("templates"))) {
            for (Path template : files.filter(Files::isRegularFile).toList()) {
                key.matcher(Files.readString(template))
                        .results()
                        .forEach(found -> used.add(requireNonNullElse(found.group(1), found.group(2))));
            }
        }
        assertThat(used).hasSizeGreaterThan(100).isSubsetOf(bundle("messages").stringPropertyNames());
    }

    @Test
    void everyFieldStatusAndFilterOfALinkHasALabel() throws IOException {
        assertThat(bundle("messages").stringPropertyNames())
                .containsAll(LinkForm.fields().stream()
                        .map(field -> "field." + field.name())
                        .toList())
                .containsAll(Stream.of(LinkStatus.values())
                        .map(status -> "status." + status.name().toLowerCase(Locale.ROOT))
                        .toList())
                .containsAll(
                        LinkFilters.NAMES.stream().map(name -> "filter." + name).toList());
    }

    @Test
    void everyBreakdownHasAHeadingAndAChipsName() throws IOException {
        assertThat(bundle("messages").stringPropertyNames())
                .containsAll(Dimension.ALL.stream()
                        .flatMap(dimension ->
                                Stream.of("dimension.", "dimension.one.").map(key -> key + dimension.label()))
                        .toList());
    }

    @Test
    void everyColumnOfAnImportHasAName() throws IOException {
        assertThat(bundle("messages").stringPropertyNames())
                .containsAll(ImportField.all().stream()
                        .map(field -> "field." + field.key())
                        .toList());
    }

    private static Properties bundle(String name) throws IOException {
        Properties messages = new Properties();
        try (Reader file = Files.newBufferedReader(CONSOLE.resolve(name + ".properties"))) {
            messages.load(file);
        }
        return messages;
    }
}
