package io.linkshard.system.fault;

import static io.linkshard.system.fault.Faults.TIMEOUT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.linkshard.local.process.Programs;
import io.linkshard.local.service.Service;
import io.linkshard.system.TestStack;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Replaces the processes of the last release one at a time, under traffic. {@code bin/test} builds that release. */
@Tag("deploy")
class UpgradeIT {
    private static final Path RELEASE = Programs.cache().resolve("releases/0.1.0");

    @ParameterizedTest
    @ValueSource(strings = {"redirect redirect-1 create-1 create", "create create-1 redirect-1 redirect"})
    void noAnswerIsWrongAndEveryClickCounts(String order) {
        assumeTrue(Files.isDirectory(RELEASE), "This checkout has no history to build the release from");
        try (TestStack stack =
                Faults.plan("upgrade-" + order.split(" ")[0]).createInstances(2).build()) {
            stack.create(0).set("LINK_ROLES", "api");
            stack.create(1).set("LINK_ROLES", "analytics,jobs");
            Map<String, List<String>> today = new HashMap<>();
            for (Service service : stack.services()) {
                String module = service.kind().module();
                today.put(service.name(), service.program());
                service.program(List.of(
                        "-jar",
                        RELEASE.resolve(module + "/target/" + module + ".jar").toString()));
            }
            stack.start();

            try (Traffic traffic = new Traffic(stack, Traffic.NO_BOUND)) {
                for (String name : order.split(" ")) {
                    int index = name.endsWith("-1") ? 1 : 0;
                    if (name.startsWith("redirect")) {
                        stack.redirect(index).program(today.get(name));
                        traffic.restartNode(index);
                    } else {
                        stack.create(index).program(today.get(name)).stop();
                        stack.create(index).start();
                    }
                    traffic.awaitWrites(10);
                }
                traffic.checkLedger(1);

                long clicks = traffic.links().stream()
                        .mapToLong(link ->
                                stack.api().link(link.code).path("clicks").asLong())
                        .sum();
                for (String report : List.of("/stats", "/stats?country.not=DE", "/stats/campaign")) {
                    await().atMost(TIMEOUT)
                            .untilAsserted(() -> assertThat(stack.api()
                                            .get("/api/v1" + report)
                                            .expect(200)
                                            .json()
                                            .path("clicks")
                                            .asLong())
                                    .as(report)
                                    .isEqualTo(clicks));
                }
            }
        }
    }
}
