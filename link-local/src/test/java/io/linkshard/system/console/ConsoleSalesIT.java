package io.linkshard.system.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.system.imports.Importer;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Conversions, a shop's key, an erasure and the audit log, as an owner uses them. */
class ConsoleSalesIT extends InChromium {

    @Test
    void anAbTestSaysWhichVariantLeadsAndASaleCanBeTakenBack() {
        String code = account.api()
                .shorten(
                        "https://example.com/",
                        "clickIdParameter",
                        "cid",
                        "variants",
                        List.of(Map.of("url", "https://example.com/red"), Map.of("url", "https://example.com/blue")));
        Map<Boolean, List<String>> landings = IntStream.range(0, 80)
                .mapToObj(i -> stack.visitor()
                        .header("User-Agent", "curl/8." + i)
                        .get("/" + code)
                        .expect(302)
                        .location())
                .collect(Collectors.partitioningBy(
                        url -> url.contains("blue"),
                        Collectors.mapping(url -> url.replaceFirst(".*cid=", ""), Collectors.toList())));
        List<String> blue = landings.get(true);
        sell("order-0", "clickId", blue.get(0), "10", "EUR");

        browser.open("/console/links/" + code);
        browser.eventually(() -> {
            browser.reload();
            assertThat(browser.count("#verdict")).isOne();
            assertThat(browser.text("#clicks")).isEqualTo("80");
        });
        assertThat(browser.text("#verdict")).startsWith("example.com/blue leads, but that could be chance");
        IntStream.range(1, 16).forEach(i -> sell("order-" + i, "clickId", blue.get(i), "10", "EUR"));
        browser.reload();
        assertThat(browser.text("#verdict")).startsWith("example.com/blue converts best");
        assertThat(browser.text("#conversions dl")).contains("16", "20%", "160.00 EUR");
        browser.screenshot("ab-test");

        browser.follow("#conversions a");
        assertThat(browser.download("#download")).hasLineCount(17);
        browser.screenshot("conversions");
        browser.click("[value=order-15]");
        browser.follow("#confirm .danger");
        assertThat(browser.count("#conversions tbody tr")).isEqualTo(15);
        browser.open("/console/analytics");
        assertThat(browser.text("#conversions dl")).contains("150.00 EUR");
        browser.follow("#conversions a");
        assertThat(browser.count("#conversions tbody tr")).isEqualTo(15);

        String shared = account.api()
                .post("/api/v1/shares", Map.of("code", code))
                .expect(201)
                .json()
                .path("url")
                .asString();
        browser.open(shared);
        assertThat(browser.text("body")).contains("80").doesNotContain("EUR");
    }

    @Test
    void theCampaignReportLeadsToThoseWhoBought() {
        for (String customer : List.of("ann", "ben", "chen", "dana")) {
            account.api().shorten("https://example.com/?utm_source=sms&to=" + customer, "externalId", customer);
        }
        sell("1", "externalId", "ben", "1249.9", "EUR");
        sell("2", "externalId", "ben", "500", "JPY");

        browser.open("/console/campaign");

        assertThat(browser.text("#sales")).contains("25%", "1,249.90 EUR", "500 JPY");
        browser.screenshot("campaign-sales");
        browser.follow("#sales a");
        assertThat(browser.text("#total")).isEqualTo("1 link");
        assertThat(browser.text(".link .recipient")).isEqualTo("ben");
    }

    @Test
    void anOwnerMakesAShopsKeyErasesAPersonDeletesAFileAndFindsItInTheAuditLog() {
        Importer importer = new Importer(account.api());
        String file = importer.run(
                        Importer.recipients(2), "personal=true&externalIdColumn=Recipient&clickIdParameter=cid")
                .path("id")
                .asString();
        assertThat(importer.export("")).map(row -> row.get("clickIdParameter")).containsExactly("cid", "cid");

        browser.open("/console/settings/keys");
        browser.click("[data-open=new]");
        browser.set("#new-scope", "conversions");
        browser.enter("#new-name", "Shop");
        assertThat(browser.text("table")).contains("Only sends conversions");
        account.api().key(browser.text("#secret")).get("/api/v1/links").expect(403);

        browser.follow(".tabs [href$=erasures]");
        browser.click("[data-open=new]");
        browser.type("#new-externalId", " r1 ");
        browser.screenshot("erase");
        browser.follow("#new .danger");
        browser.find("#erasures .badge.done");
        assertThat(importer.export("")).map(row -> row.get("externalId")).containsExactlyInAnyOrder("r0", "");

        browser.open("/console/imports/" + file);
        browser.click("#delete");
        browser.follow("#confirm .danger");
        assertThat(browser.count("#result")).isZero();

        browser.open("/console/settings/audit");
        assertThat(browser.text("#entries"))
                .contains("import.deleted", "erasure.started", "export.downloaded", account.username());
        browser.screenshot("audit");
        browser.enter("[name=action]", "erasure");
        assertThat(browser.count("#entries tbody tr")).isOne();
        assertThat(browser.download("#download")).contains("erasure.started").hasLineCount(2);
    }

    private void sell(String id, String by, String value, String amount, String currency) {
        account.api()
                .post(
                        "/api/v1/conversions",
                        Map.of("id", id, "name", "purchase", by, value, "amount", amount, "currency", currency))
                .expect(201);
    }
}
