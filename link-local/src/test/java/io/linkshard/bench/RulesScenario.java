package io.linkshard.bench;

import static io.linkshard.system.Http.fields;
import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.system.Http;
import io.linkshard.system.TestStack;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Links with five rules, of which wrk's visitor meets only the last, against plain links on the same node. */
final class RulesScenario implements Scenario {
    private static final String CHOSEN = "https://example.com/english-iphone";
    private static final List<Map<String, Object>> RULES = List.of(
            fields("when", fields("os", List.of("android")), "url", "https://example.com/android"),
            fields("when", fields("device", List.of("tablet")), "url", "https://example.com/tablet"),
            fields("when", fields("country", List.of("CH")), "url", "https://example.com/swiss"),
            fields("when", fields("query", fields("from", "poster")), "url", "https://example.com/poster"),
            fields("when", fields("language", List.of("en"), "os", List.of("ios")), "url", CHOSEN));

    @Override
    public void run(Bench bench) throws Exception {
        int count = bench.parameter("links", 5_000);
        LoadComparison comparison = new LoadComparison(bench);
        try (TestStack stack = bench.plan().build()) {
            comparison.start(stack);
            Set<String> plain = BenchLinks.create(stack.api(), count).keySet();
            Set<String> ruled =
                    BenchLinks.create(stack.api(), count, "rules", RULES).keySet();
            Http phone = stack.visitor()
                    .header("User-Agent", "Mozilla/5.0 (iPhone) Mobile")
                    .header("Accept-Language", "en-GB");
            assertThat(phone.head("/" + ruled.iterator().next()).location()).isEqualTo(CHOSEN);
            comparison.compare(
                    stack,
                    new LoadComparison.Side("plain", stack.redirect(), plain, false),
                    new LoadComparison.Side("five rules", stack.redirect(), ruled, false));
        }
    }
}
