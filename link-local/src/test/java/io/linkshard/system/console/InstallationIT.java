package io.linkshard.system.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.common.code.Shards;
import io.linkshard.local.demo.Demo;
import io.linkshard.system.Http;
import io.linkshard.system.Metrics;
import io.linkshard.system.TestStack;
import io.linkshard.system.UsesPair;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What needs open registration or two instances, or changes the whole installation. */
@UsesPair
class InstallationIT {
    private static TestStack stack;

    @BeforeAll
    static void start() {
        stack = TestStack.pair();
    }

    @Test
    void whoeverRegistersOnOneInstanceIsSignedInOnTheOther() {
        Tab one = new Tab(new Http(stack.create(0).url()));
        assertThat(one.get("/console/sign-in").text()).contains("/console/register");
        assertThat(one.post("/console/register", "username", "newcomer", "password", "short")
                        .expect(400)
                        .text())
                .contains("Password must have at least");
        one.post("/console/register", "username", "newcomer", "password", "long enough now")
                .expect(302);

        Tab other = new Tab(new Http(stack.create(1).url()));
        other.cookies.putAll(one.cookies);
        assertThat(other.get("/console").expect(200).text()).contains("newcomer");
    }

    @Test
    void aSessionThatHasRunOutIsSwept() {
        Tab.signedIn(stack, ConsoleAccount.on(stack));
        Tab live = Tab.signedIn(stack, ConsoleAccount.on(stack));
        stack.sql().update("UPDATE SPRING_SESSION SET EXPIRY_TIME = 1 ORDER BY CREATION_TIME LIMIT 1");

        await().atMost(Duration.ofSeconds(60))
                .until(() -> stack.api()
                                .post("/api/v1/admin/jobs/session-sweep/run", Map.of())
                                .status()
                        < 300);
        await().atMost(Duration.ofSeconds(60))
                .until(() -> stack.sql().number("SELECT COUNT(*) FROM SPRING_SESSION WHERE EXPIRY_TIME = 1") == 0);
        live.get("/console").expect(200);
    }

    @Test
    void anAdministratorAddsAUserADomainAndABlockedHost() {
        Tab tab = Tab.signedIn(stack, ConsoleAccount.admin(stack));
        assertThat(tab.submit(
                        "/console/admin/users", "_form", "new", "username", "colleague", "password", "long enough now"))
                .contains("data-notice=\"Added\"");
        tab.submit("/console/admin/domains", "_form", "new", "host", "go.example.org", "mine", "true");
        assertThat(tab.submit(
                        "/console",
                        "url",
                        "https://example.com/",
                        "domain",
                        "go.example.org",
                        "code",
                        "own",
                        "once",
                        "1"))
                .contains("https://go.example.org/own", "/console/links/own?domain=go.example.org");
        tab.get("/console/links/own?domain=go.example.org").expect(200);

        tab.submit("/console/admin/hosts", "_form", "new", "host", "blocked.example");
        await().untilAsserted(() -> assertThat(tab.post("/console", "url", "https://blocked.example/", "once", "2")
                        .text())
                .contains("an administrator has blocked"));
    }

    @Test
    void theDemoFillsAWorkspaceAndFillingAgainCountsNothingTwice() throws IOException {
        Demo demo =
                new Demo(stack.create().url(), stack.adminKey(), stack.wiring().kafka(), stack.topic());
        String clicks = IntStream.range(0, Shards.COUNT)
                .mapToObj(shard -> "(SELECT COUNT(*) FROM click_" + shard + " WHERE code LIKE 'sample-%')")
                .collect(Collectors.joining(" + ", "SELECT ", ""));
        double before = consumed();
        Instant now = Instant.now();
        int untilYesterday = demo.fill(now.truncatedTo(ChronoUnit.DAYS)).visits();
        Demo.Filled filled = demo.fill(now);

        assertThat(untilYesterday).isGreaterThan(3000);
        await().atMost(Duration.ofSeconds(120))
                .pollInterval(Duration.ofSeconds(1))
                .untilAsserted(
                        () -> assertThat(consumed() - before).isGreaterThanOrEqualTo(untilYesterday + filled.visits()));

        await().atMost(Duration.ofSeconds(60))
                .untilAsserted(() -> assertThat(stack.sql().number(clicks)).isEqualTo(filled.visits()));
        Tab tab = new Tab(new Http(stack.create().url()));
        tab.signIn(Demo.USER, filled.password(), "").expect(302);
        assertThat(tab.get("/console/analytics").text())
                .contains("Sample data", "Season sale landing page", "Germany", "Safari");
    }

    private static double consumed() {
        Metrics metrics = Metrics.of(stack.create());
        return metrics.value("link_clicks_consumed_total", "outcome", "stored")
                + metrics.value("link_clicks_consumed_total", "outcome", "duplicate");
    }
}
