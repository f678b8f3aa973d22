package io.linkshard.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

@Tag("deploy")
class AlertsIT {
    private static final String TESTS = "deploy/prometheus/alerts_test.yml";

    static List<JsonNode> alerts() {
        return Sources.yaml(Sources.text("deploy/prometheus/alerts.yml")).get(0).findParents("alert");
    }

    @Test
    void promtoolSeesEachAlertSilentAndThenFiring() {
        assertThat(Sources.run("promtool", "test", "rules", Sources.path(TESTS).toString()))
                .contains("SUCCESS");

        List<JsonNode> cases = Sources.yaml(Sources.text(TESTS)).get(0).findParents("alertname");
        assertThat(alerts())
                .isNotEmpty()
                .allSatisfy(alert -> assertThat(cases)
                        .filteredOn(each -> each.path("alertname").equals(alert.path("alert")))
                        .map(each -> each.path("exp_alerts").size())
                        .containsExactly(0, 1));
    }

    @Test
    void eachAlertLeadsToStepsInTheRunbook() {
        String runbook = Sources.text("docs/runbook.md");
        for (JsonNode alert : alerts()) {
            String name = alert.path("alert").asString();
            assertThat(alert.at("/annotations/runbook").asString())
                    .isEqualTo("docs/runbook.md#" + name.toLowerCase(Locale.ROOT));
            assertThat(runbook).containsPattern("\n### " + name + "\n[^#]*\n1\\. ");
        }
    }
}
