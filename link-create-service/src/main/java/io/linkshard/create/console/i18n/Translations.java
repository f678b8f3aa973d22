package io.linkshard.create.console.i18n;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.core.io.ClassPathResource;

/**
 * Translates the messages of the application classes, which speak the API's English. A line of the file is {@code
 * English => translation}, where {@code {}} stands for any text and {@code {1}} for the first such. A message that the
 * file does not know stays as it is.
 */
final class Translations {
    static final Translations ENGLISH = new Translations("console/faults_en.txt");
    static final Translations CHINESE = new Translations("console/faults_zh.txt");

    private record Phrase(Pattern english, String translation) {}

    private final List<Phrase> phrases;

    private Translations(String resource) {
        try {
            phrases = new ClassPathResource(resource)
                    .getContentAsString(UTF_8)
                    .lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("#"))
                    .map(line -> line.split(" => ", 2))
                    .map(halves -> new Phrase(
                            Pattern.compile("\\Q" + halves[0].replace("{}", "\\E(.*?)\\Q") + "\\E", Pattern.DOTALL),
                            halves[1].replaceAll("\\{(\\d)}", "\\$$1")))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String of(String message) {
        for (Phrase phrase : phrases) {
            Matcher match = phrase.english().matcher(message);
            if (match.matches()) {
                StringBuilder translated = new StringBuilder();
                match.appendReplacement(translated, phrase.translation());
                return translated.toString();
            }
        }
        return message;
    }
}
