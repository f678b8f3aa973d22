package io.linkshard.deploy;

import io.linkshard.local.process.Ports;
import io.linkshard.local.process.StackDirectory;
import io.linkshard.system.Http;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A real Prometheus with the Compose stack's configuration, scraping once a second. */
final class Monitoring {
    private final Daemon process;
    private final Http http;

    Monitoring(StackDirectory stack, Map<String, String> addresses) throws IOException {
        int port = Ports.free();
        http = new Http("http://127.0.0.1:" + port);
        process = new Daemon(
                "prometheus",
                stack,
                port,
                () -> http.get("/-/ready").status() == 200,
                "--config.file=prometheus.yml",
                "--storage.tsdb.path=data",
                "--web.listen-address=127.0.0.1:" + port);
        Path folder = Files.createDirectories(process.directory());
        String settings = Container.swapped(Sources.text("deploy/prometheus/prometheus.yml"), addresses);
        for (JsonNode targets : Sources.yaml(settings).get(0).findValues("targets")) {
            if (!addresses.values().containsAll(Sources.strings(targets))) {
                throw new AssertionError("Prometheus would scrape something that the stack does not have: " + targets);
            }
        }
        Files.writeString(folder.resolve("prometheus.yml"), settings.replace("15s", "1s"));
        Files.copy(Sources.path("deploy/prometheus/alerts.yml"), folder.resolve("alerts.yml"));
    }

    Daemon process() {
        return process;
    }

    /** Every query of every dashboard, and every selector that an alert reads. */
    static List<String> queries() throws IOException {
        List<String> queries = new ArrayList<>();
        try (Stream<Path> dashboards = Files.list(Sources.path("deploy/grafana/dashboards"))) {
            dashboards.forEach(file -> queries.addAll(Http.JSON.readTree(file).findValuesAsString("expr")));
        }
        queries.replaceAll(query -> query.replaceAll("\\$__(rate_interval|range)", "1m"));
        // A healthy stack has no series of failed requests.
        Pattern selector = Pattern.compile("\\b(link|http)_\\w+(\\{[^}]*})?");
        AlertsIT.alerts().stream()
                .flatMap(
                        alert -> selector.matcher(alert.path("expr").asString()).results())
                .map(MatchResult::group)
                .filter(query -> !query.contains("status=~\"5..\""))
                .forEach(queries::add);
        // Only an installation with ClickHouse has these.
        queries.removeIf(query -> query.contains("link_clickhouse_"));
        return queries;
    }

    boolean hasData(String query) {
        JsonNode series = http.get("/api/v1/query?query=" + Http.encode(query))
                .expect(200)
                .json()
                .at("/data/result");
        return series.valueStream()
                .anyMatch(each -> !each.at("/value/1").asString().equals("NaN"));
    }

    /** The health of each loaded rule. */
    List<String> ruleHealth() {
        return http.get("/api/v1/rules").expect(200).json().findValuesAsString("health");
    }
}
