package io.linkshard.create.analytics.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.common.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.core.io.ClassPathResource;

/**
 * Knows bots by their User-Agent. The patterns are those of the npm package {@code isbot} (Unlicense), with our
 * exceptions from {@code agent-exceptions.txt}.
 */
final class BotAgents {
    private static final Pattern PLAIN_TEXT = Pattern.compile("[a-z0-9 /_-]+");

    private final List<Predicate<String>> bots;
    private final List<Predicate<String>> people;
    private final List<Pattern> harmless;

    BotAgents() {
        String exceptions = read("analytics/agent-exceptions.txt");
        bots = Stream.concat(publicPatterns(), section(exceptions, "bot"))
                .map(BotAgents::finder)
                .toList();
        people = section(exceptions, "person").map(BotAgents::finder).toList();
        harmless = section(exceptions, "ignore").map(Pattern::compile).toList();
    }

    /** The two tools that people open links with by hand. */
    static boolean isCommandLine(String userAgent) {
        return userAgent.regionMatches(true, 0, "curl/", 0, 5) || userAgent.regionMatches(true, 0, "wget/", 0, 5);
    }

    boolean isBot(String userAgent) {
        String text = userAgent.toLowerCase(Locale.ROOT);
        if (isCommandLine(text) || matchesAny(people, text)) {
            return false;
        }
        for (Pattern part : harmless) {
            text = part.matcher(text).replaceAll(" x ");
        }
        return matchesAny(bots, text);
    }

    private static boolean matchesAny(List<Predicate<String>> patterns, String text) {
        return patterns.stream().anyMatch(pattern -> pattern.test(text));
    }

    /** Most patterns are plain words, which are found many times quicker without a regular expression. */
    private static Predicate<String> finder(String pattern) {
        return PLAIN_TEXT.matcher(pattern).matches()
                ? text -> text.contains(pattern)
                : Pattern.compile(pattern).asPredicate();
    }

    /** The package ships its list only inside its script, as the first array there. */
    private static Stream<String> publicPatterns() {
        String script = read("npm/isbot/index.mjs");
        return Stream.of(Json.MAPPER.readValue(
                script.substring(script.indexOf('['), script.indexOf("\n];") + 2), String[].class));
    }

    private static Stream<String> section(String exceptions, String name) {
        return exceptions
                .lines()
                .filter(line -> line.startsWith(name + " "))
                .map(line -> line.substring(name.length() + 1));
    }

    private static String read(String resource) {
        try {
            return new ClassPathResource(resource).getContentAsString(UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
