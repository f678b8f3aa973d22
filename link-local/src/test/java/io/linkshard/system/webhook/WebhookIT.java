package io.linkshard.system.webhook;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.system.Http;
import io.linkshard.system.Metrics;
import io.linkshard.system.TestStack;
import io.linkshard.system.UsesShared;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Webhooks as a team uses them, from the API to a receiver. */
@UsesShared
class WebhookIT {
    private static final Duration TIMEOUT = Duration.ofMinutes(2);
    private static final String CHROME =
            "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/131.0.0.0 Safari/537.36";

    private final TestStack stack = TestStack.shared();
    private final Http api = stack.newWorkspace();
    private final Receiver receiver = new Receiver();
    private final Receiver other = new Receiver();

    /** Retries must not go on to a port that is no longer this test's. */
    @AfterEach
    void stop() {
        api.get("/api/v1/webhooks")
                .json()
                .path("items")
                .forEach(webhook ->
                        api.delete("/api/v1/webhooks/" + webhook.path("id")).expect(204));
        receiver.close();
        other.close();
    }

    @Test
    void aReceiverHearsOfALinksWholeLifeWhileAnotherHangs() {
        List<String> types =
                List.of("link.created", "link.updated", "link.deleted", "link.clicked", "link.first_clicked");
        other.answer(Receiver.HANG, "");
        String hanging = other.subscribe(api, types);
        receiver.subscribe(api, types);

        String code = api.shorten("https://example.com/offer", "externalId", "客户-1");
        stack.newWorkspace().shorten("https://example.com/not-ours");
        stack.visitor().header("User-Agent", "Googlebot/2.1").get("/" + code).expect(302);
        stack.visitor().get("/" + code).expect(302);
        stack.visitor().get("/" + code).expect(302);
        List<JsonNode> clicks = receiver.await("link.clicked", 2);
        JsonNode link = api.link(code);
        List<String> logged = api.get("/api/v1/links/" + code + "/clicks?kind=click")
                .expect(200)
                .json()
                .findValuesAsString("id");
        api.patch("/api/v1/links/" + code, Map.of("title", "Offer")).expect(200);
        api.delete("/api/v1/links/" + code).expect(204);

        for (String type : types) {
            assertThat(receiver.await(type, 1))
                    .hasSize(type.equals("link.clicked") ? 2 : 1)
                    .allSatisfy(event -> {
                        for (String field : List.of("code", "domain", "shortUrl", "externalId")) {
                            assertThat(event.path("data").path(field))
                                    .as("%s of %s", field, type)
                                    .isEqualTo(link.path(field));
                        }
                    });
        }
        assertThat(clicks)
                .map(click -> click.at("/data/clickId").asString())
                .containsExactlyInAnyOrderElementsOf(logged);
        assertThat(receiver.unverified()).isZero();
        assertThat(other.requests()).isPositive();
        assertThat(api.get(hanging).json().path("pendingEvents").asInt()).isEqualTo(6);
        assertThat(api.get(hanging).text()).doesNotContain("whsec_");
    }

    @Test
    void anImportArrivesInBatchesForItsGroupAlone() {
        api.post("/api/v1/groups", Map.of("name", "spring")).expect(201);
        receiver.subscribe(api, List.of("link.created", "import.finished"), "group", "spring", "batchSize", 100);
        api.shorten("https://example.com/in-another-group");
        String file = IntStream.range(0, 250)
                .mapToObj(i -> "https://example.com/" + i + "\n")
                .collect(Collectors.joining("", "url\n", ""));

        JsonNode started = api.header("Content-Type", "text/csv")
                .post("/api/v1/imports?group=spring", file)
                .expect(202)
                .json();

        JsonNode finished = receiver.await("import.finished", 1).get(0).path("data");
        assertThat(finished.path("id")).isEqualTo(started.path("id"));
        assertThat(finished.path("state").asString()).isEqualTo("done");
        assertThat(finished.path("created").asInt()).isEqualTo(250);
        assertThat(receiver.await("link.created", 250))
                .hasSize(250)
                .allMatch(event -> event.at("/data/group").asString().equals("spring"));
        assertThat(receiver.requests()).isLessThan(10);
    }

    /** The visits are simulated, and their addresses are only named in a header. */
    @Test
    void aReceiverEndsUpWithThePeoplesClicksWhateverIsReclassified() {
        List<String> codes = IntStream.range(0, 10)
                .mapToObj(i -> api.shorten("https://example.com/offer", "strategy", "random"))
                .toList();
        receiver.subscribe(api, List.of("link.clicked"));
        Http browser = stack.visitor().header("User-Agent", CHROME);
        codes.forEach(code ->
                browser.header("X-Forwarded-For", "40.94.25.7").get("/" + code).expect(302));
        browser.header("X-Forwarded-For", "198.51.100.9")
                .header("Accept", "text/html")
                .header("Accept-Language", "en")
                .get("/" + codes.get(0))
                .expect(302);

        await().atMost(TIMEOUT)
                .until(() -> api.get("/api/v1/stats").json().path("botClicks").asInt() == 10);
        String person = await().atMost(TIMEOUT)
                .until(
                        () -> api.get("/api/v1/links/" + codes.get(0) + "/clicks?kind=click")
                                .json()
                                .findValuesAsString("id"),
                        ids -> !ids.isEmpty())
                .get(0);
        await().atMost(TIMEOUT)
                .untilAsserted(() -> assertThat(clicksNotTakenBack()).containsExactly(person));

        api.post(
                        "/api/v1/reclassifications",
                        Map.of("network", "198.51.100.0/24", "from", "2020-01-01", "to", "2099-01-01", "kind", "bot"))
                .expect(202);
        await().atMost(TIMEOUT)
                .untilAsserted(() -> assertThat(clicksNotTakenBack()).isEmpty());
    }

    @Test
    void bothSecretsVerifyAfterARotation() {
        String webhook = receiver.subscribe(api, List.of("link.clicked"));
        String secret = api.post(webhook + "/rotate-secret", null)
                .expect(200)
                .json()
                .path("secret")
                .asString();

        assertThat(test(webhook)).isEqualTo(204);
        receiver.secret(secret);
        assertThat(test(webhook)).isEqualTo(204);
        receiver.secret("whsec_c29tZWJvZHkgZWxzZQ==");
        assertThat(test(webhook)).isEqualTo(401);
        assertThat(api.get("/api/v1/audit").text())
                .contains("webhook.created", "webhook.secret_rotated")
                .doesNotContain("whsec_", "/hook");
    }

    @Test
    void goneSwitchesItOffAndWhatWasGivenUpIsSentAgainUnderItsId() {
        String webhook = receiver.subscribe(api, List.of("link.created"));
        receiver.answer(410, "no more");
        String code = api.shorten("https://example.com/before");
        await().atMost(TIMEOUT)
                .until(() -> api.get(webhook).json().path("status").asString().equals("gone"));
        JsonNode failed =
                api.get(webhook + "/deliveries?state=failed").expect(200).json().at("/items/0");
        assertThat(failed.at("/lastAttempt/answer").asString()).isEqualTo("no more");
        api.post(webhook + "/resend", null).expect(409);
        api.shorten("https://example.com/while-off");

        receiver.answer(200, "");
        api.patch(webhook, Map.of("enabled", true)).expect(200);
        api.post(webhook + "/resend", null).expect(202);
        String later = api.shorten("https://example.com/after");

        List<JsonNode> events = receiver.await("link.created", 2);
        assertThat(events).map(event -> event.at("/data/code").asString()).containsExactlyInAnyOrder(code, later);
        assertThat(events).map(event -> event.path("id")).contains(failed.path("messageId"));
        assertThat(Metrics.of(stack.create()).value("link_webhook_events_total", "outcome", "given_up"))
                .isPositive();
    }

    @Test
    void everyMistakeInARequestIsNamedAtOnce() {
        Map<String, Object> wrong =
                Map.of("url", "crm.example", "events", List.of("link.click"), "group", "none", "batchSize", 1_001);

        assertThat(api.post("/api/v1/webhooks", wrong).expect(400).json().findValuesAsString("field"))
                .containsExactlyInAnyOrder("url", "events[0]", "group", "batchSize");
        assertThat(api.post("/api/v1/webhooks", Map.of("url", receiver.url(), "events", List.of()))
                        .expect(400)
                        .text())
                .contains("at least one event");
    }

    private Set<String> clicksNotTakenBack() {
        Set<String> ids = new HashSet<>();
        receiver.events("link.clicked")
                .forEach(event -> ids.add(event.at("/data/clickId").asString()));
        receiver.events("link.click_reclassified")
                .forEach(event -> ids.remove(event.at("/data/clickId").asString()));
        return ids;
    }

    /** The status with which the receiver answers a test. */
    private int test(String webhook) {
        String delivery = api.post(webhook + "/test", null).expect(202).location();
        return await().atMost(TIMEOUT)
                .until(
                        () -> api.get(delivery).json(),
                        read -> !read.path("state").asString().equals("pending"))
                .at("/lastAttempt/status")
                .asInt();
    }
}
