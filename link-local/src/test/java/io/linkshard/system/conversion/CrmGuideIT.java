package io.linkshard.system.conversion;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.local.process.InstalledFiles;
import io.linkshard.local.process.Programs;
import io.linkshard.system.TestStack;
import io.linkshard.system.TestUser;
import io.linkshard.system.UsesShared;
import io.linkshard.system.webhook.Receiver;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Runs the commands of {@code docs/crm.md} in order, with a receiver of its own as the CRM. */
@UsesShared
class CrmGuideIT {
    @TempDir
    Path folder;

    private final TestStack stack = TestStack.shared();

    @Test
    void theGuideLeadsFromAClickToASaleInTheReport() throws IOException {
        List<String> steps = Pattern.compile("(?s)```sh\n(.*?)```")
                .matcher(Files.readString(InstalledFiles.home().resolve("docs/crm.md")))
                .results()
                .map(step -> step.group(1))
                .toList();
        assertThat(steps).hasSize(5);

        try (Receiver crm = new Receiver()) {
            Files.writeString(
                    folder.resolve("state"),
                    "API=" + stack.api().base() + " CRM=" + crm.url() + " KEY="
                            + TestUser.create(stack, stack.adminPassword()).key());
            crm.secret(run(steps.get(0)).strip());
            String destination = run(steps.get(1) + steps.get(2)).strip();
            assertThat(destination).matches("https://shop.example/sale\\?click_id=[0-9a-f]{32}");
            assertThat(run(steps.get(3))).contains("\"id\":\"order-1042\"");

            for (String type : List.of("link.first_clicked", "conversion.created")) {
                JsonNode data = crm.await(type, 1).get(0).path("data");
                assertThat(data.path("externalId").asString()).isEqualTo("customer-17");
                assertThat(destination).endsWith("=" + data.path("clickId").asString());
            }
        }
        assertThat(run(steps.get(4)))
                .contains("\"convertedLinks\":1", "\"revenue\":[{\"currency\":\"EUR\",\"amount\":\"49.90\"}]");
        assertThat(folder.resolve("sales.csv"))
                .content(UTF_8)
                .hasLineCount(2)
                .contains(",order-1042,purchase,49.90,EUR,", ",customer-17,");
    }

    /** Each part runs in a shell of its own, and hands its variables and functions on. */
    private String run(String commands) {
        return Programs.run(List.of(
                "bash",
                "-c",
                "set -ea; cd '" + folder + "'; source ./state\n"
                        + "curl() { command curl --noproxy '*' --max-time 60 \"$@\"; }\n" + commands
                        + "{ export -p; declare -f; } > state"));
    }
}
