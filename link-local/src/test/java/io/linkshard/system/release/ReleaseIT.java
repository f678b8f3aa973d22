package io.linkshard.system.release;

import io.linkshard.local.process.InstalledFiles;
import io.linkshard.system.TestOrder;
import io.linkshard.system.TestStack;
import io.linkshard.system.release.Fixture.Exchange;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Starts today's code on what each release stored, and expects the answers that the release gave. */
@Order(TestOrder.LONG)
class ReleaseIT {

    @ParameterizedTest
    @MethodSource("io.linkshard.system.release.Fixture#all")
    void whatAReleaseStoredOpensWhole(Fixture fixture) throws Exception {
        List<String> breaks = new ArrayList<>();
        try (TestStack stack = Fixture.plan("release-" + fixture).build()) {
            fixture.open(stack);
            Instant frozenAt = fixture.frozenAt();
            for (Exchange exchange : fixture.read("answers.jsonl", Exchange.class)) {
                Request request = exchange.request();
                JsonDifferences.between(exchange.answer(), request.answer(stack, frozenAt))
                        .forEach(difference -> breaks.add(request.method() + " " + request.path() + ": " + difference));
            }
            breaks.addAll(lost(fixture, "metrics.txt", OperatorContract.metrics(stack)));
            breaks.addAll(lost(fixture, "commands.txt", OperatorContract.commands(stack)));
            Files.write(stack.directory().logs().resolve("breaks.txt"), breaks);
        }
        assertNone(breaks);
    }

    @ParameterizedTest
    @MethodSource("io.linkshard.system.release.Fixture#all")
    void everySettingStillTakesItsValues(Fixture fixture) throws Exception {
        assertNone(lost(fixture, "settings.txt", OperatorContract.settings(InstalledFiles.home())));
    }

    private static List<String> lost(Fixture fixture, String file, Set<String> today) throws IOException {
        return Files.readAllLines(fixture.file(file)).stream()
                .filter(line -> !today.contains(line))
                .map(line -> "gone or changed: " + line)
                .toList();
    }

    private static void assertNone(List<String> breaks) {
        Assertions.assertTrue(breaks.isEmpty(), () -> breaks.size() + " differences:\n" + String.join("\n", breaks));
    }
}
