package io.linkshard.create.platform.message;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Checks the bundles under {@code messages/} against each other and against the codes that the source spells out. */
class BundlesTest {
    private static final Map<String, String> ENGLISH = new TreeMap<>();
    private static final Map<String, String> CHINESE = new TreeMap<>();
    private static final StringBuilder SOURCE = new StringBuilder();

    @BeforeAll
    static void read() throws IOException {
        for (Path file : filesUnder("src/main/resources/messages")) {
            Properties bundle = new Properties();
            bundle.load(new StringReader(Files.readString(file)));
            String name = file.getFileName().toString();
            for (String code : bundle.stringPropertyNames()) {
                assertThat(code).as("a code of %s", name).startsWith(name.split("[_.]")[0] + ".");
                (name.contains("_zh") ? CHINESE : ENGLISH).put(code, bundle.getProperty(code));
            }
        }
        for (Path file : filesUnder("src/main/java")) {
            SOURCE.append(Files.readString(file));
        }
    }

    @Test
    void everyCodeHasBothLanguagesWithTheSameArguments() {
        assertThat(CHINESE.keySet()).containsExactlyElementsOf(ENGLISH.keySet());
        assertThat(ENGLISH.keySet())
                .filteredOn(code -> !placeholders(ENGLISH.get(code)).equals(placeholders(CHINESE.get(code))))
                .isEmpty();
    }

    @Test
    void everyUseNamesAKnownCodeAndGivesAllItsArguments() {
        List<MatchResult> uses = Pattern.compile("Message\\.of\\(\\s*\"([^\"]+)\"(?=\\s*[,)])")
                .matcher(SOURCE)
                .results()
                .toList();

        assertThat(uses).hasSizeGreaterThan(100);
        assertThat(uses)
                .filteredOn(use -> !ENGLISH.containsKey(use.group(1))
                        || placeholders(ENGLISH.get(use.group(1))).size() != commasBeforeClosing(use.end()))
                .extracting(use -> use.group(1))
                .isEmpty();
    }

    @Test
    void noCodeIsUnused() {
        String source = SOURCE.toString();

        assertThat(ENGLISH.keySet())
                .map(code -> code.replaceFirst("\\.console$", ""))
                .filteredOn(code -> !source.contains('"' + code + '"') && !source.contains("\"{" + code + "}\""))
                .isEmpty();
    }

    /** MessageFormat drops a single apostrophe, and stops filling in arguments after it. */
    @Test
    void apostrophesAreDoubled() {
        assertThat(Stream.concat(ENGLISH.values().stream(), CHINESE.values().stream()))
                .filteredOn(text -> text.replaceAll("''|'[{}]+'", "").contains("'"))
                .isEmpty();
    }

    private static Set<String> placeholders(String text) {
        return Pattern.compile("\\{\\d+}")
                .matcher(text)
                .results()
                .map(MatchResult::group)
                .collect(Collectors.toSet());
    }

    /** Counts the commas of the call that is open at this place in the source, but not those of calls inside it. */
    private static int commasBeforeClosing(int from) {
        Matcher token = Pattern.compile("\"(?:\\\\.|[^\"\\\\])*\"|'\\\\?.'|[(),]")
                .matcher(SOURCE)
                .region(from, SOURCE.length());
        int commas = 0;
        for (int depth = 1; depth > 0 && token.find(); ) {
            switch (token.group()) {
                case "(" -> depth++;
                case ")" -> depth--;
                case "," -> commas += depth == 1 ? 1 : 0;
                default -> {}
            }
        }
        return commas;
    }

    private static List<Path> filesUnder(String folder) throws IOException {
        try (Stream<Path> files = Files.walk(Path.of(folder))) {
            return files.filter(Files::isRegularFile).toList();
        }
    }
}
