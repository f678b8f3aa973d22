package io.linkshard.system.link;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.local.process.InstalledFiles;
import io.linkshard.local.process.Programs;
import io.linkshard.system.Http;
import io.linkshard.system.TestStack;
import io.linkshard.system.TestUser;
import io.linkshard.system.UsesShared;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Runs the examples of {@code docs/api.md} in order, and holds each to the answer printed below it. */
@UsesShared
class ApiExamplesIT {
    private static final Pattern EXAMPLE = Pattern.compile("(?s)```sh\n([^`]*)```\n\n```(json|text)\n([^`]*)```");

    @Test
    void everyExampleGivesItsAnswer() throws IOException {
        TestStack stack = TestStack.shared();
        String key = TestUser.create(stack, "reader-of-api-md", stack.adminPassword())
                .key();
        String page = Files.readString(InstalledFiles.home().resolve("docs/api.md"));
        String setUp = "API=" + stack.api().base() + " KEY=" + key
                + "\ncurl() { command curl -sS --noproxy '*' --max-time 60 \"$@\"; }\n";

        int examples = 0;
        for (Matcher example = EXAMPLE.matcher(page); example.find(); examples++) {
            String answer = Programs.run(List.of("bash", "-c", setUp + example.group(1)));
            boolean shown = example.group(2).equals("json")
                    ? shows(Http.JSON.readTree(example.group(3)), Http.JSON.readTree(answer))
                    : shows(example.group(3), answer);
            assertThat(shown).as("%s answered %s", example.group(1), answer).isTrue();
        }

        assertThat(examples).isPositive().isEqualTo(page.split("```sh", -1).length - 1);
    }

    /** The page may leave out an object's fields, but not a list's items. */
    private static boolean shows(JsonNode printed, JsonNode real) {
        if (printed.isObject()) {
            return printed.properties().stream().allMatch(field -> shows(field.getValue(), real.path(field.getKey())));
        }
        if (printed.isArray()) {
            return real.isArray()
                    && printed.size() == real.size()
                    && IntStream.range(0, printed.size()).allMatch(i -> shows(printed.get(i), real.get(i)));
        }
        if (printed.isString() && real.isString()) {
            return shows(printed.asString(), real.asString());
        }
        return printed.equals(real);
    }

    private static boolean shows(String printed, String real) {
        return real.matches(
                Stream.of(printed.split("…", -1)).map(Pattern::quote).collect(Collectors.joining(".+")));
    }
}
