package io.linkshard.system;

import io.linkshard.local.service.Service;
import java.util.List;

/** One scrape of a service's Prometheus endpoint. */
public record Metrics(String text) {
    public static Metrics of(Service service) {
        return new Metrics(new Http(service.managementUrl())
                .get("/actuator/prometheus")
                .expect(200)
                .text());
    }

    /**
     * The sum of a metric's series that have these labels, given as names and values in turn. It fails if no series
     * has the name, so that a misspelt name cannot pass as 0.
     */
    public double value(String name, String... labels) {
        List<String> series = series(name);
        if (series.isEmpty()) {
            throw new AssertionError("There is no metric named " + name);
        }
        return series.stream()
                .filter(line -> hasLabels(line, labels))
                .mapToDouble(line -> Double.parseDouble(
                        line.substring(line.lastIndexOf(' ') + 1).replace("Inf", "Infinity")))
                .sum();
    }

    public boolean has(String name) {
        return !series(name).isEmpty();
    }

    private List<String> series(String name) {
        return text.lines()
                .filter(line -> line.startsWith(name + "{") || line.startsWith(name + " "))
                .toList();
    }

    private static boolean hasLabels(String line, String[] labels) {
        for (int i = 0; i < labels.length; i += 2) {
            String label = labels[i] + "=\"" + labels[i + 1] + "\"";
            if (!line.contains("{" + label) && !line.contains("," + label)) {
                return false;
            }
        }
        return true;
    }
}
