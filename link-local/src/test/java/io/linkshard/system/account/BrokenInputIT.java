package io.linkshard.system.account;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.system.Http;
import io.linkshard.system.Response;
import io.linkshard.system.TestStack;
import io.linkshard.system.UsesPair;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import tools.jackson.databind.JsonNode;

/** Spoils a good request to every route. It needs open registration, and sees that a refused request changes no table. */
@UsesPair
class BrokenInputIT {
    private static final long SEED = Long.getLong("seed", 1);
    private static final int ODD_VALUES = Integer.getInteger("oddValues", Boolean.getBoolean("soak") ? 40 : 2);

    private static final String CHECKSUMS =
            "CHECKSUM TABLE app_user, workspace, workspace_member, link_group, short_domain,"
                    + " domain_grant, blocked_host, allowed_host, banned_link";

    private static TestStack stack;

    @BeforeAll
    static void start() {
        stack = TestStack.pair();
    }

    @TestFactory
    Stream<DynamicTest> badInputIsRefusedByNameAndChangesNothing() {
        SampleRequests samples = new SampleRequests(stack);
        return Route.all(stack).stream()
                .map(route -> DynamicTest.dynamicTest(route.name(), () -> {
                    Http client = route.path().contains("/admin/") ? stack.api() : samples.owner.api();
                    UnsentRequest good = samples.of(route);
                    BrokenRequests breakage = new BrokenRequests(
                            good, new Random(SEED ^ route.name().hashCode()));
                    try {
                        SoftAssertions.assertSoftly(softly -> {
                            List<BrokenRequests.Broken> wrong = breakage.wrong();
                            Map<String, String> before = route.bodyType() == null ? null : tables();
                            wrong.forEach(broken ->
                                    requireRefusal(softly, broken, broken.call().sendAs(client)));
                            if (before != null) {
                                tables().forEach((table, after) ->
                                        softly.assertThat(after).as(table).isEqualTo(before.get(table)));
                            }
                            breakage.odd(ODD_VALUES).forEach(call -> requireNoFault(softly, call, call.sendAs(client)));
                            breakage.oddHeaders()
                                    .forEach((name, value) ->
                                            requireNoFault(softly, good, good.sendAs(client.header(name, value))));
                        });
                    } finally {
                        samples.settle(route);
                    }
                }));
    }

    @Test
    void aBodyPastTheLimitIsRefusedWithTheLimit() {
        SampleRequests samples = new SampleRequests(stack);
        assertThat(Route.all(stack))
                .filteredOn(route -> "application/json".equals(route.bodyType())
                        && !route.name().equals("POST /batch"))
                .hasSizeGreaterThan(15)
                .allSatisfy(route -> assertThat(samples.of(route)
                                .withBody("{" + " ".repeat(256 << 10) + "}")
                                .sendAs(route.path().contains("/admin/") ? stack.api() : samples.owner.api())
                                .expect(413)
                                .text())
                        .contains("256 KiB"));
    }

    private static void requireRefusal(SoftAssertions softly, BrokenRequests.Broken broken, Response answer) {
        String blame = broken.blame();
        JsonNode problem = isProblem(answer) ? answer.json() : Http.JSON.missingNode();
        if (answer.status() == 200 && blame.startsWith("links[0]")) {
            problem = answer.json().at("/items/0/problem");
            blame = blame.replaceFirst("links\\[0]\\.?", "");
        }
        String field = blame;
        if (problem.path("status").asInt(0) != 400
                || problem.path("errors").findValuesAsString("field").stream()
                        .noneMatch(named -> named.endsWith(field))) {
            softly.fail(
                    "%s is not blamed: %s, for %s",
                    broken.blame(), brief(answer), brief(broken.call().body()));
        }
    }

    private static void requireNoFault(SoftAssertions softly, UnsentRequest call, Response answer) {
        if (answer.status() >= 500 || (answer.status() >= 400 && !isProblem(answer))) {
            softly.fail("%s, for %s", brief(answer), brief(call.body()));
        }
    }

    private static String brief(Object value) {
        String text = String.valueOf(value).replaceAll("\\p{Cc}", "?");
        return text.length() <= 400 ? text : text.substring(0, 150) + "…" + text.substring(text.length() - 250);
    }

    private static boolean isProblem(Response answer) {
        return String.valueOf(answer.header("Content-Type")).startsWith("application/problem+json");
    }

    private static Map<String, String> tables() {
        Map<String, String> contents = new TreeMap<>();
        stack.sql()
                .rows(CHECKSUMS)
                .forEach(row -> contents.put(
                        row.get("Table").toString(), row.get("Checksum").toString()));
        contents.put(
                "keys",
                stack.sql()
                        .rows("SELECT id, name, rate_limit, revoked_at FROM api_key ORDER BY id")
                        .toString());
        contents.put("links", Long.toString(stack.sql().number("SELECT SUM(head) FROM shard_counter")));
        Stream.of("bulk_edit", "import_job")
                .forEach(table ->
                        contents.put(table, Long.toString(stack.sql().number("SELECT COUNT(*) FROM " + table))));
        return contents;
    }
}
