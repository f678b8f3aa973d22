package io.linkshard.system.link;

import static io.linkshard.system.Http.fields;
import static io.linkshard.system.link.LinkSteps.refusedField;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.system.Http;
import io.linkshard.system.Response;
import io.linkshard.system.TestStack;
import io.linkshard.system.UsesShared;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

@UsesShared
class IdempotencyIT {
    private static final String URL = "https://example.com/once";

    private final TestStack stack = TestStack.shared();
    private final Http api = stack.newWorkspace();
    private final Http keyed = api.header("Idempotency-Key", "order-1");

    @Test
    void aRetryGetsTheFirstAnswerEvenAfterAnEdit() {
        Map<String, Object> link = LinkIT.everyOption();
        Response first = keyed.post("/api/v1/links", link).expect(201);
        api.patch(first.location(), fields("title", "changed")).expect(200);

        Response retry = keyed.post("/api/v1/links", new TreeMap<>(link)).expect(201);

        assertThat(retry.text()).isEqualTo(first.text());
        assertThat(retry.location()).isEqualTo(first.location());
        assertThat(retry.header("ETag")).isEqualTo(first.header("ETag"));
        assertThat(LinkSteps.codes(api, "")).hasSize(1);
    }

    @Test
    void aKeyStandsForOneRequestOfOneWorkspace() {
        keyed.post("/api/v1/links", fields("url", URL)).expect(201);

        keyed.post("/api/v1/links", fields("url", URL + "/other")).expect(422);
        keyed.postForm("/create", Map.of("url", URL)).expect(422);
        stack.newWorkspace()
                .header("Idempotency-Key", "order-1")
                .post("/api/v1/links", fields("url", URL + "/other"))
                .expect(201);
        assertThat(refusedField(
                        api.header("Idempotency-Key", "k".repeat(256)).post("/api/v1/links", fields("url", URL))))
                .isEqualTo("Idempotency-Key");
        assertThat(LinkSteps.codes(api, "")).hasSize(1);
    }

    @Test
    void anInvalidRequestDoesNotUseUpItsKey() {
        keyed.post("/api/v1/links", fields("url", URL, "length", 1)).expect(400);

        keyed.post("/api/v1/links", fields("url", URL)).expect(201);
    }

    @Test
    void theShellRouteTakesAKeyToo() {
        Map<String, String> form = Map.of("url", URL, "code", "shell-once");

        assertThat(keyed.postForm("/create", form).expect(201).text())
                .isEqualTo(keyed.postForm("/create", form).expect(201).text());
    }

    @Test
    void overlappingTriesOfABatchMakeItOnce() {
        Map<String, Object> batch = fields(
                "links",
                List.of(
                        fields("url", URL, "strategy", "pool"),
                        fields("url", URL, "strategy", "pool"),
                        fields("url", URL, "strategy", "random"),
                        fields("url", URL, "reuse", false),
                        fields("url", URL, "strategy", "hash", "password", "secret"),
                        fields("url", URL, "code", "tried-once"),
                        fields("url", URL, "code", "tried-once"),
                        fields("url", "")));

        List<String> answers = LinkSteps.atOnce(
                8, i -> keyed.post("/api/v1/batch", batch).expect(200).text());

        assertThat(answers).containsOnly(answers.get(0));
        assertThat(LinkSteps.items(Http.JSON.readTree(answers.get(0))).stream()
                        .map(item -> item.path("status").asInt()))
                .containsExactly(201, 201, 201, 201, 201, 201, 409, 400);
        assertThat(LinkSteps.codes(api, "")).hasSize(6);
    }

    @Test
    void anOldKeyIsForgottenAndAYoungOneIsNot() {
        Http old = api.header("Idempotency-Key", "yesterday");
        old.post("/api/v1/links", fields("url", URL)).expect(201);
        keyed.post("/api/v1/links", fields("url", URL)).expect(200);
        stack.sql()
                .update(
                        "UPDATE idempotent_request SET created_at = created_at - ? WHERE key_digest = UNHEX(SHA2('yesterday', 256))",
                        Duration.ofHours(25).toMillis());

        stack.api().post("/api/v1/admin/jobs/idempotency-sweep/run", null).expect(202);

        await().atMost(LinkSteps.TIMEOUT)
                .until(() ->
                        old.post("/api/v1/links", fields("url", URL + "/2")).status() == 201);
        keyed.post("/api/v1/links", fields("url", URL + "/2")).expect(422);
    }
}
