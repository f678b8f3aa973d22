package io.linkshard.system.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.system.Http;
import io.linkshard.system.Response;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/**
 * From a scanner's visits to the figures, and their correction in the API and the console. The visits are simulated and
 * model-labelled. Bursts here are small, so that they are still bursts on a busy machine.
 */
class ScannerIT extends InChromium {
    private static final Duration TIMEOUT = Duration.ofSeconds(90);
    private static final String CHROME =
            "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/131.0.0.0 Safari/537.36";

    /** One of Microsoft's networks. It is only named in a header. */
    private static final String HOSTING = "40.94.25.";

    @Test
    void aScannerIsSetApartAndThePersonAfterItHasClicked() {
        Http api = account.api();
        List<String> codes = personalLinks(20);
        // First, so that they have been checked by the time that the scanner has.
        codes.forEach(code -> bare("10.1.2.3").get("/" + code).expect(302));
        codes.forEach(code -> person(HOSTING + "200").get("/" + code).expect(302));
        awaitTotals(40, 0);
        List<String> scanned = personalLinks(20);
        scanned.forEach(code -> bare(HOSTING + "7").get("/" + code).expect(302));
        person("198.51.100.9").get("/" + scanned.get(0)).expect(302);
        person("198.51.100.9")
                .header("Sec-Purpose", "prefetch")
                .get("/" + scanned.get(1))
                .expect(302);
        bare("192.0.2.1")
                .header("User-Agent", "Twitterbot/1.0")
                .get("/" + scanned.get(1))
                .expect(302);

        JsonNode report = awaitTotals(41, 22);

        assertThat(shares(report.at("/bots/reason"))).containsExactly("scanner=20", "prefetch=1", "userAgent=1");
        assertThat(shares(report.at("/bots/network"))).startsWith("40.94.25.0/24=20");
        assertThat(report.path("visitors").asInt()).isEqualTo(3);
        JsonNode visits = api.get("/api/v1/links/" + scanned.get(0) + "/clicks?kind=all")
                .expect(200)
                .json()
                .path("items");
        assertThat(visits.findValuesAsString("kind")).containsExactly("click", "bot");
        assertThat(visits.at("/1/reason").asString()).isEqualTo("scanner");
        assertThat(Instant.parse(field(scanned.get(0), "firstClickAt")))
                .isEqualTo(visits.at("/0/time").asString());
        assertThat(api.link(scanned.get(2)).path("firstClickAt").isNull()).isTrue();
        assertThat(api.get("/api/v1/links?clicked=false").json().path("items")).hasSize(19);
        assertThat(api.get("/api/v1/usage").json().findValues("clicks").stream()
                        .mapToLong(JsonNode::asLong)
                        .sum())
                .isEqualTo(41);

        browser.open("/console/links/" + scanned.get(1));
        assertThat(browser.text("#set-apart")).contains("Scanner", "Prefetch", "192.0.2.0/24");
        browser.open("/console/analytics");
        browser.script("document.getElementById('set-apart').scrollIntoView()");
        browser.screenshot("set-apart");
        browser.follow("#set-apart a");
        assertThat(browser.text("#by-reason")).contains("Scanner", "20", "Prefetch", "Named itself");
        assertThat(browser.text("#by-network")).contains("40.94.25.0/24");
        browser.screenshot("scanners");
        browser.follow("#by-network a[href*='40.94.25.0']");
        browser.follow("#reclassify .primary");
        browser.eventually(
                () -> assertThat(browser.text("#reclassifications")).contains("Done", "Moved to the clicks: 20"));
        assertThat(browser.text("#clicks")).isEqualTo("61");

        browser.type("[name=network]", "40.94.25.7");
        browser.follow("#reclassify .primary");
        assertThat(browser.text("#reclassify")).contains("at least as wide as 40.94.25.0/24");
        browser.follow("#scanner-check button");
        assertThat(browser.text("#scanner-check")).contains("is off");
        assertThat(api.get("/api/v1/scanner-check").json().path("enabled").asBoolean())
                .isFalse();
        browser.width(360);
        browser.screenshot("scanners-phone");
        assertThat(browser.script("return document.documentElement.scrollWidth <= window.innerWidth"))
                .isEqualTo(true);
    }

    @Test
    void aReclassificationMovesOneNetworkAndTimeBothWaysAndOnlyOnce() {
        String code = personalLinks(1).get(0);
        List.of("203.0.113.1", "203.0.112.1", "198.51.100.1", "2001:db8::1")
                .forEach(address -> person(address).get("/" + code).expect(302));
        bare("203.0.113.2")
                .header("User-Agent", "Twitterbot/1.0")
                .get("/" + code)
                .expect(302);
        awaitTotals(4, 1);
        String first = field(code, "firstClickAt");

        assertThat(reclassify("203.0.112.0/23", "2020-01-01", first, "kind", "bot"))
                .isZero();
        assertThat(reclassify("203.0.112.0/23", first, "2099-01-01", "kind", "bot"))
                .isEqualTo(2);
        assertThat(reclassify("203.0.112.0/23", first, "2099-01-01", "kind", "bot"))
                .isZero();
        assertThat(shares(awaitTotals(2, 3).at("/bots/reason"))).containsExactly("manual=2", "userAgent=1");

        assertThat(reclassify("203.0.0.0/16", first, "2099-01-01", "kind", "click", "reason", "manual"))
                .isEqualTo(2);
        awaitTotals(4, 1);
        assertThat(field(code, "firstClickAt")).isEqualTo(first);
        assertThat(account.api().get("/api/v1/reclassifications?limit=3").json().path("items"))
                .hasSize(3);
    }

    /** Returns how many visits it moved. */
    private long reclassify(String network, String from, String to, Object... more) {
        Map<String, Object> request = Http.fields(more);
        request.putAll(Map.of("network", network, "from", from, "to", to));
        Response started =
                account.api().post("/api/v1/reclassifications", request).expect(202);
        return await().atMost(TIMEOUT)
                .until(
                        () -> account.api()
                                .get(started.header("Location"))
                                .expect(200)
                                .json(),
                        job -> job.path("state").asString().equals("done"))
                .path("changed")
                .asLong();
    }

    private List<String> personalLinks(int count) {
        var links = IntStream.range(0, count)
                .mapToObj(i -> Map.of("url", "https://example.com/offer", "strategy", "random"))
                .toList();
        return account.api()
                .post("/api/v1/batch", Map.of("links", links))
                .expect(200)
                .json()
                .findValuesAsString("code");
    }

    private Http bare(String address) {
        return stack.visitor().header("X-Forwarded-For", address).header("User-Agent", CHROME);
    }

    private Http person(String address) {
        return bare(address).header("Accept", "text/html,*/*;q=0.8").header("Accept-Language", "en-GB,en;q=0.9");
    }

    private JsonNode awaitTotals(long clicks, long bots) {
        await().atMost(TIMEOUT).untilAsserted(() -> {
            JsonNode report = report();
            assertThat(List.of(
                            report.path("clicks").asLong(),
                            report.path("botClicks").asLong()))
                    .containsExactly(clicks, bots);
        });
        return report();
    }

    private JsonNode report() {
        return account.api().get("/api/v1/stats").expect(200).json();
    }

    private static List<String> shares(JsonNode breakdown) {
        return breakdown
                .valueStream()
                .map(share -> share.path("value").asString() + "="
                        + share.path("clicks").asLong())
                .toList();
    }
}
