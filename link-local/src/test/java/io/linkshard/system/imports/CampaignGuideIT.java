package io.linkshard.system.imports;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.local.process.InstalledFiles;
import io.linkshard.local.process.Programs;
import io.linkshard.system.TestStack;
import io.linkshard.system.TestUser;
import io.linkshard.system.UsesShared;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Runs the commands of {@code docs/campaign.md} in order, with one recipient's click before the last step. */
@UsesShared
class CampaignGuideIT {
    @TempDir
    Path folder;

    private final TestStack stack = TestStack.shared();

    @Test
    void theGuideLeadsFromTheRecipientsToThoseWhoDidNotClick() throws IOException {
        String key = TestUser.create(stack, stack.adminPassword()).key();
        List<String> steps = Pattern.compile("(?s)```sh\n(.*?)```")
                .matcher(Files.readString(InstalledFiles.home().resolve("docs/campaign.md")))
                .results()
                .map(step -> step.group(1))
                .toList();
        String setUp = "set -e; cd '" + folder + "'; API=" + stack.api().base() + " KEY=" + key
                + "\ncurl() { command curl --noproxy '*' --max-time 60 \"$@\"; }\n";

        String preview = Programs.run(List.of(
                "bash",
                "-c",
                setUp + String.join("", steps.subList(0, 3)) + "{ declare -f api; declare -p campaign; } > state"));

        assertThat(steps).hasSize(4);
        assertThat(preview).contains("https://example.com/draw?city=S%C3%A3o%20Paulo");
        List<String> toSend = Files.readAllLines(folder.resolve("to-send.csv"));
        assertThat(toSend)
                .hasSize(4)
                .contains(Files.readAllLines(folder.resolve("result.csv")).get(1));
        assertThat(toSend.get(2)).startsWith("Ben,+4915187654321,Bonn,");
        String bensCode = toSend.get(2).replaceAll(".*/|,$", "");
        assertThat(stack.visitor()
                        .header("User-Agent", "curl/8.5.0")
                        .get("/" + bensCode)
                        .location())
                .isEqualTo("https://example.com/draw?city=Bonn");

        await().atMost(Duration.ofSeconds(90))
                .pollInterval(Duration.ofSeconds(1))
                .untilAsserted(() -> {
                    assertThat(Programs.run(List.of("bash", "-c", setUp + "source state\n" + steps.get(3))))
                            .contains("\"links\":3", "\"clickedLinks\":1");
                    assertThat(folder.resolve("clicked.csv"))
                            .content(UTF_8)
                            .contains(",spring,+4915187654321,")
                            .hasLineCount(2);
                    assertThat(folder.resolve("not-clicked.csv"))
                            .content(UTF_8)
                            .contains(",+4915112345678,", ",+8613800138000,")
                            .hasLineCount(3);
                });
        JsonNode workbook = stack.api()
                .key(key)
                .post("/api/v1/imports/preview", Files.readAllBytes(folder.resolve("not-clicked.xlsx")))
                .expect(200)
                .json();
        assertThat(workbook.path("format").asString()).isEqualTo("xlsx");
        assertThat(workbook.path("sample").toString())
                .contains("\"+4915112345678\"")
                .doesNotContain("+4915187654321");
    }
}
