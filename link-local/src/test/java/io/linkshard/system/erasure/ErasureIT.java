package io.linkshard.system.erasure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.common.code.LinkKey;
import io.linkshard.system.Http;
import io.linkshard.system.Response;
import io.linkshard.system.TestStack;
import io.linkshard.system.imports.Importer;
import io.linkshard.system.webhook.Receiver;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** A person is put into every place that can hold them, and erased while the create service is killed halfway. */
class ErasureIT {
    private static final String ANN = "+4915100000042";
    private static final String BEN = "+4915100000043";

    /** Her id however it is spelt, and her other cells. */
    private static final String[] OF_ANN = {ANN.substring(1), "Annabel", "Zanzibar"};

    private static final String FILE = "Title,Phone,City,Max visits\n"
            + "Annabel," + ANN + ",Zanzibar,\n"
            + "Benedict," + BEN + ",Bonn,\n"
            + "Annabel," + ANN + ",Zanzibar,Annabel's own\n";

    private TestStack stack;
    private Http api;

    @Test
    void nothingOfThePersonIsLeftInMysqlOrRedisAndTheSumsStay() throws Exception {
        try (TestStack own = TestStack.plan("erasure").start();
                Receiver crm = new Receiver()) {
            stack = own;
            api = stack.api();
            crm.answer(500, "");
            crm.subscribe(
                    api, List.of("link.created", "link.updated", "link.deleted", "link.clicked", "conversion.created"));
            Importer importer = new Importer(api);
            JsonNode imported = importer.run(
                    FILE,
                    "personal=true&tags=may&externalIdColumn=Phone&url="
                            + Http.encode(
                                    "https://shop.example/{City}?utm_source=sms&utm_content={Phone}&utm_term={Title}"));
            assertThat(Importer.counts(imported)).containsExactly(2, 0, 1);
            List<Map<String, String>> rows = Importer.rows(importer.result(imported));
            String anns = Importer.codeOf(rows.get(0));
            String bens = Importer.codeOf(rows.get(1));
            String shared = putHerEverywhereElse(anns, bens);
            Http other = stack.newWorkspace();
            String elsewhere = other.shorten("https://shop.example/ben", "externalId", BEN);
            assertThat(finished(
                                    other,
                                    other.post("/api/v1/erasures", Map.of("externalId", BEN))
                                            .expect(202)
                                            .location())
                            .path("links")
                            .asInt())
                    .isOne();
            assertThat(other.link(elsewhere).path("externalId").isNull()).isTrue();
            StoredData stored = new StoredData(stack);
            await().atMost(Duration.ofMinutes(2))
                    .pollInterval(Duration.ofSeconds(1))
                    .untilAsserted(() -> {
                        assertThat(sums()).startsWith("153 clicks");
                        assertThat(crm.requests()).isPositive();
                    });
            assertThat(stored.placesOf(OF_ANN))
                    .contains(
                            "link",
                            "link_index",
                            "link_change",
                            "link_history",
                            "click",
                            "click_tally",
                            "click_rollup",
                            "conversion",
                            "import_batch",
                            "import_error",
                            "idempotent_request",
                            "bulk_edit",
                            "webhook_delivery",
                            "redis");
            String before = sums();

            String erasure;
            try (Connection imports = stack.sql().lock("SELECT * FROM import_batch")) {
                erasure = api.post("/api/v1/erasures", Map.of("externalId", ANN))
                        .expect(202)
                        .location();
                await().atMost(Duration.ofMinutes(2))
                        .until(() -> !stack.sql().running("UPDATE import_batch").isEmpty());
                stack.create().kill();
                imports.rollback();
            }
            // Otherwise the job would wait half a minute for the dead instance's lock.
            stack.sql().update("UPDATE shedlock SET lock_until = locked_at");
            stack.create().start();
            assertThat(finished(api, erasure).path("links").asInt()).isEqualTo(5);

            assertThat(stored.placesOf(OF_ANN)).isEmpty();
            assertThat(sums()).isEqualTo(before);
            assertThat(stack.visitor().head("/" + anns).location()).isEqualTo("https://shop.example/?utm_source=sms");
            assertThat(api.link(shared).path("url").asString()).isEqualTo("https://shop.example/for-all");
            assertThat(api.link(bens).path("externalId").asString()).isEqualTo(BEN);
            assertThat(api.get("/api/v1/stats?tag=may")
                            .json()
                            .path("breakdowns")
                            .path("utmTerm")
                            .findValuesAsString("value"))
                    .containsExactly("erased", "Benedict");
            assertThat(Importer.rows(importer.result(imported)))
                    .map(row -> row.get("Title"))
                    .containsExactly("", "Benedict", "");
            sale("order-of-Annabel", "code", anns).expect(200);
            assertThat(api.get("/api/v1/audit?action=erasure").json().findValuesAsString("action"))
                    .containsExactly("erasure.started");

            String file = "/api/v1/imports/" + imported.path("id");
            api.delete(file).expect(204);
            api.delete(file).expect(204);
            api.get(file + "/result").expect(404);
            assertThat(stored.placesOf("Benedict")).contains("link").doesNotContain("import_batch");
        }
    }

    /** Returns the code of her link whose destination others have too. */
    private String putHerEverywhereElse(String anns, String bens) {
        String tested = api.header("Idempotency-Key", "k")
                .shorten(
                        "https://shop.example/Zanzibar",
                        "externalId",
                        ANN,
                        "title",
                        "For Annabel",
                        "fallbackUrl",
                        "https://shop.example/late/Annabel",
                        "variants",
                        List.of(Map.of("url", "https://shop.example/a?name=Annabel")));
        String trashed = api.shorten("https://shop.example/old?to=" + Http.encode(ANN), "externalId", ANN);
        api.delete("/api/v1/links/" + trashed).expect(204);
        String reassigned = api.shorten("https://shop.example/plain", "externalId", ANN);
        api.patch("/api/v1/links/" + reassigned, Map.of("externalId", "somebody-else"))
                .expect(200);
        String shared = api.shorten("https://shop.example/for-all", "externalId", ANN);
        api.shorten("https://shop.example/for-all", "externalId", "chen");
        finished(
                api,
                api.post(
                                "/api/v1/bulk-edits",
                                Map.of("filter", Map.of("externalId", ANN), "patch", Map.of("title", "Dear Annabel")))
                        .expect(202)
                        .location());

        // Enough clicks for her lists of visits to be turned into sums.
        Http visitor = stack.visitor().header("User-Agent", "curl/8.5.0");
        IntStream.range(0, 150).forEach(i -> visitor.get("/" + tested).expect(302));
        List.of(anns, anns, bens).forEach(code -> visitor.get("/" + code).expect(302));
        sale("order-of-Annabel", "code", anns).expect(201);
        sale("gift-from-" + ANN, "code", bens).expect(201);

        stack.sql()
                .update(
                        "UPDATE link_" + LinkKey.of(0, trashed).shard()
                                + " SET review_at = 1, deleted_at = deleted_at - ?, updated_at = updated_at - ? WHERE code = ?",
                        Duration.ofDays(100).toMillis(),
                        Duration.ofDays(100).toMillis(),
                        trashed);
        api.post("/api/v1/admin/jobs/lifecycle/run", null).expect(202);
        await().atMost(Duration.ofMinutes(2))
                .until(() -> api.get("/api/v1/admin/links/" + trashed)
                        .json()
                        .path("mysql")
                        .path("tier")
                        .asString()
                        .equals("archived"));
        return shared;
    }

    private Response sale(String id, String by, String value) {
        return api.post(
                "/api/v1/conversions",
                Map.of("id", id, "name", "purchase", by, value, "amount", "20", "currency", "EUR"));
    }

    private String sums() {
        JsonNode stats = api.get("/api/v1/stats").expect(200).json();
        return stats.path("clicks") + " clicks" + stats.path("revenue")
                + stats.path("breakdowns").path("utmSource")
                + api.get("/api/v1/stats?device.not=tablet").expect(200).json().path("clicks")
                + api.get("/api/v1/stats/campaign?by=utmSource").expect(200).text();
    }

    private static JsonNode finished(Http client, String job) {
        return await().atMost(Duration.ofMinutes(2))
                .until(
                        () -> client.get(job).expect(200).json(),
                        state -> state.path("state").asString().equals("done"));
    }
}
