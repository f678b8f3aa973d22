package io.linkshard.system.account;

import static io.linkshard.system.account.ApiAnswers.awaitStatus;
import static io.linkshard.system.account.ApiAnswers.faultyFields;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.local.process.Tuning;
import io.linkshard.local.service.Service;
import io.linkshard.system.Http;
import io.linkshard.system.Metrics;
import io.linkshard.system.Response;
import io.linkshard.system.TestOrder;
import io.linkshard.system.TestStack;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Two instances with a Redis and a MySQL of their own, open registration and the default rate limit. */
@Order(TestOrder.LONG)
class InstancesIT {
    private static final String ME = "/api/v1/me";
    private static final int ATTEMPTS = 2;
    private static TestStack stack;

    private final ApiAccount ann = ApiAccount.create(stack);

    @BeforeAll
    static void start() {
        stack = TestStack.plan("accounts")
                .createInstances(2)
                .ownRedis()
                .ownMySql(1)
                .set("LINK_ACCOUNTS_REGISTRATION", "true")
                .set("LINK_ACCOUNTS_KEY_RATE_LIMIT", "100")
                .set("LINK_ACCOUNTS_SIGN_IN_ATTEMPTS", Integer.toString(ATTEMPTS))
                .set("LINK_ACCOUNTS_SIGN_IN_WINDOW", "1d")
                .start();
    }

    @AfterAll
    static void stop() {
        stack.close();
    }

    @BeforeEach
    void awaitRedis() {
        awaitGauge("link_redis_up", 1);
    }

    @Test
    void aRevokedKeyIsRefusedEverywhereWithinFiveSeconds() {
        JsonNode key = ann.newKey();
        Http there = on(1, key);
        there.get(ME).expect(200);
        on(0, ann.newKey("role", "owner"))
                .delete("/api/v1/keys/" + key.path("id").asLong())
                .expect(204);
        Instant revoked = Instant.now();
        await().atMost(ApiAnswers.TIMEOUT).until(() -> {
            Instant asked = Instant.now();
            boolean refused = there.get(ME).status() == 401;
            assertThat(refused || asked.isBefore(revoked.plusSeconds(5)))
                    .as("refused in time")
                    .isTrue();
            return refused;
        });
    }

    @Test
    void anOutageDoesNotBringARevokedKeyBack() {
        JsonNode revoked = ann.newKey();
        JsonNode kept = ann.newKey();
        on(1, revoked).get(ME).expect(200);
        ann.api().delete("/api/v1/keys/" + revoked.path("id").asLong()).expect(204);
        Instant promised = Instant.now().plusSeconds(5);
        await().atMost(ApiAnswers.TIMEOUT)
                .until(() ->
                        on(1, kept).get(ME).status() == 200 && Instant.now().isAfter(promised));

        stack.mysqlServer().kill();
        try {
            awaitGauge("link_mysql_up", 0);
            on(1, kept).get(ME).expect(200);
            on(1, revoked).get(ME).expect(503);
        } finally {
            stack.start();
            awaitGauge("link_mysql_up", 1);
        }
    }

    @Test
    void aKeysRateIsSharedByTheInstances() {
        JsonNode key = ann.newKey("rateLimit", 2);
        assertHeldToTwoASecond(List.of(on(0, key), on(1, key)));
    }

    @Test
    void onlyAnAdministratorLiftsAKeysRate() {
        JsonNode key = ann.newKey();
        String path = "/api/v1/keys/" + key.path("id").asLong();
        assertThat(key.path("rateLimit").asInt()).isEqualTo(100);
        assertThat(faultyFields(ann.api().patch(path, Map.of("rateLimit", 101))))
                .containsExactly("rateLimit");
        assertThat(faultyFields(ann.api().patch(path, Map.of("rateLimit", 0)))).containsExactly("rateLimit");
        assertThat(stack.api()
                        .patch(path, Map.of("rateLimit", 5000))
                        .expect(200)
                        .json()
                        .path("rateLimit")
                        .asInt())
                .isEqualTo(5000);
        assertThat(stack.api()
                        .get("/api/v1/keys")
                        .json()
                        .at("/items/0/rateLimit")
                        .asInt())
                .isZero();
    }

    @Test
    void wrongPasswordsAreCountedAcrossInstancesAndLockOutOnlyTheirNetwork() {
        for (int i = 0; i <= ATTEMPTS; i++) {
            signIn(i % 2, "192.0.2.1", ann.username(), ApiAccount.PASSWORD).expect(201);
        }
        for (String username : List.of(ann.username(), ApiAccount.unique("nobody"))) {
            signIn(0, "192.0.2.1", username, "first guess").expect(401);
            signIn(1, "192.0.2.2", username.toUpperCase(Locale.ROOT), "second guess")
                    .expect(401);
            Response refused =
                    signIn(0, "192.0.2.3", username, ApiAccount.PASSWORD).expect(429);
            assertThat(Duration.ofSeconds(Long.parseLong(refused.header("Retry-After"))))
                    .isBetween(Duration.ofHours(11), Duration.ofHours(12));
        }
        signIn(1, "198.51.100.1", ann.username(), ApiAccount.PASSWORD).expect(201);
    }

    @Test
    void limitsHoldWithoutRedis() {
        JsonNode key = ann.newKey("rateLimit", 2);
        signIn(0, "203.0.113.1", ann.username(), "first guess").expect(401);
        stack.redisServer().kill();
        try {
            assertHeldToTwoASecond(List.of(on(0, key)));
            signIn(0, "203.0.113.1", ann.username(), "second guess").expect(401);
            signIn(0, "203.0.113.1", ann.username(), "third guess").expect(429);
        } finally {
            stack.start();
        }
    }

    @Test
    void anybodyMayRegisterButNotAsAnAdministrator() {
        Http stranger = stack.api().key(null);
        String username = ApiAccount.unique("new");
        assertThat(faultyFields(stranger.post(
                        "/api/v1/register",
                        Map.of("username", username, "password", ApiAccount.PASSWORD, "admin", true))))
                .containsExactly("admin");
        JsonNode made = stranger.post("/api/v1/register", Map.of("username", username, "password", ApiAccount.PASSWORD))
                .expect(201)
                .json();
        on(1, made).shorten("https://allowed.example/first");
    }

    @Test
    void onceAHostIsAllowedNewLinksLeadNowhereElse() {
        String older = ann.api().shorten("https://elsewhere.example/");
        stack.api()
                .post("/api/v1/admin/allowed-hosts", Map.of("host", "*.allowed.example"))
                .expect(201);
        try {
            ann.api().shorten("https://allowed.example/");
            ann.api().shorten("https://www.allowed.example/");
            ann.api().shorten("tel:+15550100");
            for (String url : List.of(
                    "https://notallowed.example/",
                    "https://allowed.example.org/",
                    "https://allowed.example@other.example/")) {
                assertThat(faultyFields(ann.api().post("/api/v1/links", Map.of("url", url))))
                        .containsExactly("url");
            }
            awaitStatus(stack.visitor(), "/" + older, 302);
        } finally {
            stack.api().delete("/api/v1/admin/allowed-hosts/allowed.example").expect(204);
        }
        ann.api().shorten("https://elsewhere.example/again");
    }

    @Test
    void theLastAdministratorStaysAndCanBeGivenANewPassword() throws Exception {
        stack.api().patch("/api/v1/admin/users/admin", Map.of("admin", false)).expect(409);
        stack.api().patch("/api/v1/admin/users/admin", Map.of("disabled", true)).expect(409);

        List<String> command = new ArrayList<>(Service.Kind.CREATE.command(Tuning.QUICK, List.of()));
        command.addAll(List.of("reset-password", "admin"));
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().putAll(stack.create().environment());
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();

        Matcher password = Pattern.compile("new password of admin: (\\w+)").matcher(output);
        assertThat(password.find()).as(output).isTrue();
        signIn(0, "192.0.2.1", "admin", stack.adminPassword()).expect(401);
        signIn(0, "192.0.2.1", "admin", password.group(1)).expect(201);
    }

    /** The bound follows the time that was taken, so a slow machine cannot fail it. */
    private static void assertHeldToTwoASecond(List<Http> instances) {
        instances.forEach(instance -> instance.get(ME));
        long started = System.nanoTime();
        int passed = 0;
        Response refused = null;
        for (int i = 0; passed < 6 || refused == null; i++) {
            assertThat(Duration.ofNanos(System.nanoTime() - started)).isLessThan(ApiAnswers.TIMEOUT);
            Response answer = instances.get(i % instances.size()).get(ME);
            if (answer.status() == 200) {
                passed++;
            } else {
                refused = answer.expect(429);
            }
        }
        assertThat((double) passed).isLessThanOrEqualTo(2 + 2 * (System.nanoTime() - started) / 1e9);
        assertThat(refused.header("Retry-After")).isEqualTo("1");
        assertThat(refused.text()).contains("limit of 2 requests a second");
    }

    private static void awaitGauge(String name, int value) {
        await().atMost(Duration.ofMinutes(1))
                .until(() -> IntStream.range(0, 2)
                        .allMatch(i -> Metrics.of(stack.create(i)).value(name) == value));
    }

    private static Http on(int instance, JsonNode key) {
        return new Http(stack.create(instance).url()).key(key.path("apiKey").asString());
    }

    private static Response signIn(int instance, String from, String username, String password) {
        return new Http(stack.create(instance).url())
                .header("X-Forwarded-For", from)
                .post("/api/v1/sign-in", Map.of("username", username, "password", password));
    }
}
