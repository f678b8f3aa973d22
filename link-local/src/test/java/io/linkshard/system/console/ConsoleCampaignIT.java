package io.linkshard.system.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A marketer's questions about a send of personal links. */
class ConsoleCampaignIT extends InChromium {

    @Test
    void theReportLeadsToThoseWhoDidNotClickWhoAreThenTagged() {
        List<String> codes = send(60);
        account.api().shorten("https://example.com/other");
        for (String code : List.of(codes.get(0), codes.get(0), codes.get(1), codes.get(59))) {
            stack.visitor().header("User-Agent", "curl/8.5.0").get("/" + code).expect(302);
        }
        browser.open("/console/settings/tags");
        browser.follow("td a[href*='campaign']");
        browser.eventually(() -> {
            browser.reload();
            assertThat(browser.text("#totals dl").split("\\s*\\n\\s*"))
                    .containsExactly(
                            "Links",
                            "60",
                            "Clicked",
                            "3",
                            "Click rate",
                            "5%",
                            "Not clicked",
                            "57",
                            "Clicked again",
                            "1",
                            "Clicks",
                            "4");
        });
        browser.screenshot("campaign");

        browser.follow("#totals a[href*='sort=']");
        assertThat(browser.text("#total")).isEqualTo("3 links");
        assertThat(browser.text(".link .recipient")).isEqualTo("customer-0");
        browser.back();
        browser.follow("#breakdown a[href*='clicked=false'][href*='utmSource=sms']");
        assertThat(browser.text("#total")).isEqualTo("53 links");
        assertThat(browser.text("#filters")).contains("UTM source: sms");
        browser.screenshot("not-clicked");

        browser.click("#select-all");
        browser.click("#everything");
        browser.click("[data-open=edit-selection]");
        browser.type("#selection-addTags", "remind");
        browser.enter("#selection-removeTags", "spring");
        assertThat(browser.text("main")).contains("Edit 53 links?", "sms", "Never clicked", "remind");
        browser.follow("#bulk-confirm .primary");
        browser.eventually(() -> assertThat(browser.text("main")).contains("Done", "53 links changed"));
        assertThat(tags(codes.get(2))).containsExactly("remind");
        assertThat(tags(codes.get(0))).containsExactly("spring");
    }

    @Test
    void theListKeepsItsFilterOrderAndPlace() {
        send(60);
        browser.open("/console/links?tag=spring");
        browser.find("[name=sort]").sendKeys("O");
        browser.eventually(() -> assertThat(browser.url()).contains("sort=createdAt-asc"));
        browser.find("#total");
        browser.click(".more button");
        browser.eventually(() -> assertThat(browser.url()).contains("shown=60"));
        String last = ".link:last-child .name";

        browser.follow(last);
        browser.follow("[data-to-list]");
        assertPlaceKept(last);
        browser.reload();
        assertPlaceKept(last);
        browser.follow(last);
        browser.back();
        assertPlaceKept(last);
    }

    @Test
    void aTagIsOfferedRenamedDeletedAndBroughtBack() {
        String code = account.api().shorten("https://example.com/", "tags", List.of("spring", "sms"));
        browser.click(".options > summary");
        browser.type("[name=tags]", "sms, s");
        browser.eventually(() -> assertThat(browser.script(
                        "return [...document.getElementById('tags').options].map(option => option.value)"))
                .isEqualTo(List.of("sms, spring")));

        browser.open("/console/settings/tags");
        browser.screenshot("tags");
        browser.click("[aria-label='Rename spring']");
        browser.enter("dialog[open] [name=name]", "spring");
        browser.find("dialog[open] .fault");
        browser.enter("dialog[open] [name=name]", "summer sale");
        browser.find(".badge.done");
        assertThat(tags(code)).containsExactly("sms", "summer sale");

        browser.follow("main a.primary");
        browser.click("button[value='summer sale']");
        assertThat(browser.text("#confirm h2")).isEqualTo("Take the tag summer sale off 1 link?");
        browser.follow("#confirm [value=yes]");
        browser.find(".badge.done");
        assertThat(tags(code)).containsExactly("sms");
        browser.follow("[action$='/undo'] button");
        browser.find(".badge.done");
        assertThat(tags(code)).containsExactly("sms", "summer sale");
    }

    private void assertPlaceKept(String lastLink) {
        browser.eventually(() -> assertThat(browser.isOnScreen(lastLink)).isTrue());
        assertThat(browser.count(".link")).isEqualTo(60);
        assertThat(browser.value("#filters [name=tag]")).isEqualTo("spring");
        assertThat(browser.value("[name=sort]")).isEqualTo("createdAt-asc");
    }

    /** The last five go by email, and the others by SMS. */
    private List<String> send(int recipients) {
        var links = IntStream.range(0, recipients)
                .mapToObj(n -> Map.of(
                        "url",
                        "https://example.com/sale?utm_source=" + (n < recipients - 5 ? "sms" : "email"),
                        "externalId",
                        "customer-" + n,
                        "tags",
                        List.of("spring"),
                        "reuse",
                        false))
                .toList();
        return account.api()
                .post("/api/v1/batch", Map.of("links", links))
                .expect(200)
                .json()
                .findValuesAsString("code");
    }

    private List<String> tags(String code) {
        return account.api()
                .link(code)
                .path("tags")
                .valueStream()
                .map(tag -> tag.asString())
                .toList();
    }
}
