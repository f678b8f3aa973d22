package io.linkshard.system.conversion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.system.Http;
import io.linkshard.system.Response;
import io.linkshard.system.TestStack;
import io.linkshard.system.UsesShared;
import io.linkshard.system.imports.Importer;
import io.linkshard.system.webhook.Receiver;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** From a visitor's click to the sale in every report. */
@UsesShared
class ConversionIT {
    private static final String IPHONE =
            "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/17.5 Mobile/15E148 Safari/604.1";
    private static final String CONVERSIONS = "/api/v1/conversions";

    private final TestStack stack = TestStack.shared();
    private final Http api = stack.newWorkspace();

    @Test
    void aSaleThatComesBeforeItsClickIsCountedIsAttributedOnceAndOnlyInItsWorkspace() throws SQLException {
        String code = api.shorten(
                "https://example.com/a",
                "clickIdParameter",
                "cid",
                "tags",
                List.of("may"),
                "variants",
                List.of(Map.of("url", "https://example.com/b?utm_source=sms#top")));
        Http other = stack.newWorkspace();
        String clickId;
        try (Receiver crm = new Receiver()) {
            crm.subscribe(api, List.of("conversion.created"));
            try (Connection counting = stack.sql().lock("SELECT * FROM click_progress")) {
                String location = stack.visitor()
                        .header("User-Agent", IPHONE)
                        .get("/" + code)
                        .expect(302)
                        .location();
                assertThat(location).matches("https://example.com/b\\?utm_source=sms&cid=[0-9a-f]{32}#top");
                clickId = location.replaceAll(".*cid=|#.*", "");

                assertThat(send(api, "1", "clickId", clickId, "amount", "0.10", "currency", "eur")
                                .expect(201)
                                .json()
                                .path("code")
                                .isNull())
                        .isTrue();
                send(api, "1", "clickId", clickId).expect(200);
                assertThat(send(other, "1", "clickId", clickId).expect(404).text())
                        .isEqualTo(send(other, "1", "clickId", "0".repeat(32)).text());
                counting.rollback();
            }
            JsonNode event = crm.await("conversion.created", 1).get(0).path("data");
            assertThat(Stream.of("id", "code", "clickId", "amount")
                            .map(name -> event.path(name).asString()))
                    .containsExactly("1", code, clickId, "0.10");
        }
        send(other, "1", "clickId", clickId).expect(404);
        send(api, "2", "clickId", clickId, "amount", "0.2", "currency", "EUR").expect(201);
        send(api, "3", "clickId", clickId, "amount", "500", "currency", "JPY").expect(201);
        assertThat(send(api, "1", "code", code, "amount", "99", "currency", "USD")
                        .expect(200)
                        .json()
                        .path("amount")
                        .asString())
                .isEqualTo("0.10");

        for (String report : List.of(
                "/links/" + code,
                "/links/" + code + "/stats",
                "/stats",
                "/stats?tag=may",
                "/stats?os=iOS&utmSource=sms",
                "/stats/campaign?tag=may")) {
            assertThat(sales(get(report))).as(report).isEqualTo("3: 0.30 EUR, 500 JPY");
        }
        for (String report : List.of("/stats?tag=june", "/stats?os.not=iOS", "/stats?to=2020-01-01")) {
            assertThat(sales(get(report))).as(report).isEqualTo("0: ");
        }
        JsonNode variant = get("/stats").path("variants").get(0);
        assertThat(variant.path("value").asString()).startsWith("https://example.com/b");
        assertThat(variant.path("convertedClicks").asInt()).isOne();
        assertThat(get("/stats").path("conversionRate").asDouble()).isOne();
        assertThat(get("/links/" + code + "/clicks").findValuesAsString("id")).containsExactly(clickId);
        assertThat(sales(other.get("/api/v1/stats").json())).isEqualTo("0: ");

        api.delete(CONVERSIONS + "/3").expect(204);
        api.delete(CONVERSIONS + "/3").expect(404);
        assertThat(sales(get("/stats"))).isEqualTo("2: 0.30 EUR");
    }

    @Test
    void aPersonsSaleGoesToTheLinkThatTheyClickedLast() {
        String clicked = api.shorten("https://example.com/1?utm_source=sms", "externalId", "ann");
        api.shorten("https://example.com/2?utm_source=mail", "externalId", "ann");
        String unclicked = api.shorten("https://example.com/3?utm_source=mail", "externalId", "ben");
        api.shorten("https://example.com/4?utm_source=mail", "externalId", "chen");
        assertThat(stack.visitor()
                        .header("User-Agent", IPHONE)
                        .get("/" + clicked)
                        .location())
                .isEqualTo("https://example.com/1?utm_source=sms");

        send(api, "a", "externalId", "ann", "amount", "10", "currency", "EUR").expect(201);
        for (int i = 0; i < 3; i++) {
            assertThat(send(api, "b" + i, "externalId", "ben", "amount", "1.005", "currency", "EUR")
                            .expect(201)
                            .json()
                            .path("code")
                            .asString())
                    .isEqualTo(unclicked);
        }
        await().atMost(Duration.ofMinutes(2))
                .until(() -> sales(get("/stats?os=iOS")).equals("1: 10.00 EUR"));

        // With a search, links are added up in Java and not in SQL.
        for (String filter : List.of("", "&q=example")) {
            JsonNode campaign = get("/stats/campaign?by=utmSource" + filter);
            assertThat(campaign.path("convertedLinks").asInt()).isEqualTo(2);
            assertThat(campaign.path("conversionRate").asDouble()).isEqualTo(0.5);
            assertThat(campaign.path("rows")
                            .valueStream()
                            .map(row ->
                                    row.path("value").asString() + " " + row.path("convertedLinks") + " " + sales(row)))
                    .containsExactly("sms 1 1: 10.00 EUR", "mail 1 3: 3.015 EUR");
        }
        assertThat(get("/links?converted=true").findValuesAsString("code")).containsExactly(unclicked, clicked);
        assertThat(get("/links?converted=false&total=true").path("total").asInt())
                .isEqualTo(2);
        assertThat(new Importer(api).export("converted=true"))
                .map(row -> row.get("conversions") + " " + row.get("revenue"))
                .containsExactly("3 3.015 EUR", "1 10.00 EUR");

        JsonNode first = get("/conversions?limit=3");
        List<String> listed = new ArrayList<>(first.findValuesAsString("id"));
        listed.addAll(
                get("/conversions?limit=3&cursor=" + first.path("nextCursor").asString())
                        .findValuesAsString("id"));
        assertThat(Importer.rows(api.get("/api/v1/exports/conversions").expect(200)))
                .map(row -> row.get("id"))
                .isEqualTo(listed);
        assertThat(listed).containsExactlyInAnyOrder("a", "b0", "b1", "b2");
    }

    @Test
    void sendersThatRaceWithOneIdMakeOneConversion() {
        List<String> codes = IntStream.range(0, 6)
                .mapToObj(i -> api.shorten("https://example.com/" + i))
                .toList();

        List<CompletableFuture<Integer>> sent = codes.stream()
                .map(code -> CompletableFuture.supplyAsync(
                        () -> send(api, "order", "code", code).status(), task -> new Thread(task).start()))
                .toList();

        assertThat(sent.stream().map(CompletableFuture::join))
                .containsOnly(200, 201)
                .containsOnlyOnce(201);
        assertThat(sales(get("/stats"))).isEqualTo("1: ");
    }

    @Test
    void aLimitedKeySendsConversionsAndNothingElse() {
        String code = api.shorten("https://example.com/");
        Http shop = api.key(api.post("/api/v1/keys", Map.of("name", "Shop", "scope", "conversions"))
                .expect(201)
                .json()
                .path("apiKey")
                .asString());

        send(shop, "1", "code", code).expect(201);

        for (String path : List.of("/conversions", "/links", "/links/" + code, "/me", "/exports/conversions")) {
            assertThat(shop.get("/api/v1" + path).expect(403).text()).contains("only send conversions");
        }
        shop.post("/api/v1/links", Map.of("url", "https://example.com/x")).expect(403);
        shop.delete(CONVERSIONS + "/1").expect(403);
    }

    @Test
    void aSlipIsNamedAndTakesNoId() {
        String code = api.shorten("https://example.com/");
        String foreign = stack.newWorkspace().shorten("https://example.com/");

        assertThat(Stream.of(
                                send(api, "1"),
                                send(api, "1", "code", code, "externalId", "ann"),
                                send(api, "1", "code", code, "amount", "49,90", "currency", "EUR"),
                                send(api, "1", "code", code, "amount", 49.9, "currency", "EUR"),
                                send(api, "1", "code", code, "amount", "49.90"),
                                send(api, "1", "code", code, "amount", "49.90", "currency", "euro"),
                                send(api, "1", "code", code, "time", "2999-01-01T00:00:00Z"))
                        .map(answer -> answer.expect(400)
                                .json()
                                .path("errors")
                                .get(0)
                                .path("field")
                                .asString()))
                .containsExactly("clickId", "clickId", "amount", "amount", "currency", "currency", "time");
        send(api, "1", "code", foreign).expect(404);
        send(api, "1", "externalId", "nobody").expect(404);
        send(api, "1", "code", code).expect(201);
    }

    private JsonNode get(String path) {
        return api.get("/api/v1" + path).expect(200).json();
    }

    private static Response send(Http sender, String id, Object... namesAndValues) {
        Map<String, Object> conversion = Http.fields(namesAndValues);
        conversion.putAll(Map.of("id", id, "name", "purchase"));
        return sender.post(CONVERSIONS, conversion);
    }

    private static String sales(JsonNode report) {
        return report.path("conversions").asLong(-1) + ": "
                + report.path("revenue")
                        .valueStream()
                        .map(sum -> sum.path("amount").stringValue() + " "
                                + sum.path("currency").asString())
                        .collect(Collectors.joining(", "));
    }
}
