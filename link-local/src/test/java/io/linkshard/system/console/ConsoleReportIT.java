package io.linkshard.system.console;

import static io.linkshard.system.console.ReportVisits.GERMANY;
import static io.linkshard.system.console.ReportVisits.IPHONE;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** Asking into a report, and sharing it. */
class ConsoleReportIT extends InChromium {
    private static final String URL = "https://example.com/?utm_source=poster";

    @Test
    void aClickOnARowFiltersThePageAndItsDownloads() {
        String code = account.api().shorten(URL, "tags", List.of("spring"));
        ReportVisits.seven(stack, account, code);
        browser.open("/console/analytics");
        browser.find("#map svg");
        browser.screenshot("report");
        assertThat(browser.text("#by-utmSource")).contains("poster");
        assertThat(browser.text("#by-trigger")).contains("QR code");
        assertThat(browser.text("footer a[href='https://db-ip.com']")).isEqualTo("IP Geolocation by DB-IP");

        browser.follow("#map svg [data-country=DE] path");
        browser.follow("#by-os [data-value=iOS] .only");
        assertThat(browser.url()).contains("country=DE&os=iOS");
        assertShows(3, "Country: Germany", "System: iOS");
        assertThat(browser.text("#by-referrer [data-value='news.example'] b")).isEqualTo("2");

        browser.follow("#by-referrer [data-value='mail.example'] .without");
        browser.follow(".period a[href*='range=7d']");
        browser.reload();
        assertShows(2, "Country: Germany", "Referrer: not mail.example", "System: iOS");
        browser.screenshot("report-filtered");
        assertThat(browser.download("a[href*='report.csv']"))
                .contains("total,Asia/Shanghai,2,1", "referrer,news.example,2")
                .doesNotContain("mail.example");
        assertThat(browser.download("a[href*='clicks.csv']").lines()).hasSize(1 + 2);

        browser.follow("#top-links .bars a");
        assertShows(2, "Country: Germany", "Referrer: not mail.example", "System: iOS");
        assertThat(browser.count("#recent-clicks tbody tr")).isEqualTo(2);
        assertThat(browser.download("a[href*='clicks.csv']").lines()).hasSize(1 + 2);
        browser.back();
        browser.follow("#filters .chip");
        assertShows(2, "Referrer: not mail.example", "System: iOS");
        browser.follow("#filters .quiet");
        assertShows(7);

        account.api().delete("/api/v1/links/" + code).expect(204);
        browser.enter("[name=tag]", "spring");
        assertShows(7);
        assertThat(browser.download("a[href*='clicks.csv']").lines()).hasSize(1 + 7);
    }

    @Test
    void theMapAndTheRowsWorkByKeyboardOnAPhone() {
        ReportVisits.seven(stack, account, account.api().shorten(URL));
        browser.width(360);
        browser.open("/console/analytics");
        browser.find("#map svg");
        assertFitsAPhone("phone-report");

        tabTo("#map svg a");
        assertThat(browser.text("#map p")).isEqualTo("Germany: 4 (57%)");
        browser.press(Keys.ARROW_RIGHT, Keys.ARROW_RIGHT);
        assertThat(browser.text("#map p")).isEqualTo("Singapore: 1 (14%)");
        assertThat(browser.find("#map [data-country=SG] circle").isDisplayed()).isTrue();
        browser.screenshot("phone-report-map");
        browser.leaving(() -> browser.press(Keys.ENTER));
        assertShows(1, "Country: Singapore");
        assertFitsAPhone("phone-report-filtered");

        browser.press(Keys.TAB);
        assertThat(browser.focused().getDomAttribute("aria-label")).isEqualTo("Remove the filter Country: Singapore");
        browser.leaving(() -> browser.press(Keys.ENTER));
        tabTo("#by-device [data-value=desktop] .only");
        browser.leaving(() -> browser.press(Keys.ENTER));
        assertShows(3, "Device: Computer");
    }

    @Test
    void thePeriodHasIntervalsAndOneBeforeIt() {
        ReportVisits.seven(stack, account, account.api().shorten(URL));
        browser.open("/console/analytics?range=90d");
        browser.follow("#intervals a[href*=week]");
        assertThat(browser.count("#series tbody tr")).isBetween(13, 14);
        assertThat(browser.find("#series tbody th").getDomProperty("textContent"))
                .startsWith("Week of ");

        // The period before these seven days holds today, on whichever side of midnight the clicks fell.
        LocalDate first = LocalDate.now(ZoneId.of("Asia/Shanghai")).plusDays(2);
        browser.open("/console/analytics?os=iOS&from=" + first + "&to=" + first.plusDays(6));
        browser.follow("#compare");
        assertShows(0, "System: iOS");
        assertThat(browser.text("#clicks-before")).isEqualTo("4 before");
        assertThat(
                        browser.script(
                                "return [...document.querySelectorAll('#series td:last-child')].reduce((sum, cell) => sum + +cell.dataset.value, 0)"))
                .isEqualTo(4L);
        assertThat(browser.download("a[href*='report.csv']")).contains("previous.total,Asia/Shanghai,4,2");
        browser.find(".chart canvas");
        browser.screenshot("report-compared");

        browser.open("/console/analytics?from=2000-01-01&to=2079-12-31&interval=hour");
        assertShows(7);
        browser.follow("#compare");
        assertThat(browser.text("#clicks-before")).isEqualTo("0 before");
    }

    @Test
    void everyRowOfALongBreakdownCanBeFoundAndTicked() {
        String code = account.api().shorten(URL);
        IntStream.range(100, 360)
                .forEach(i -> ReportVisits.visit(stack, code, GERMANY, IPHONE, "site" + i + ".example"));
        ReportVisits.awaitClicks(account, code, 260);
        browser.open("/console/links/" + code);
        assertThat(browser.download("a[href*='report.csv']").lines().filter(line -> line.startsWith("referrer,")))
                .hasSize(260);

        browser.follow("#by-referrer .every-row");
        assertThat(browser.count("#every-row li")).isEqualTo(250);
        browser.screenshot("report-rows");
        browser.follow("[rel=next]");
        assertThat(browser.count("#every-row li")).isEqualTo(10);
        browser.click("[name=referrer][value='site359.example']");
        browser.follow("#every-row .primary");
        assertShows(1, "Referrer: site359.example");

        browser.follow("#by-referrer .every-row");
        browser.width(360);
        browser.enter("[name=find]", "SITE12");
        assertThat(browser.count("#every-row li")).isEqualTo(10);
        assertFitsAPhone("phone-report-rows");
        browser.click("[name=referrer][value='site123.example']");
        browser.follow("#every-row .primary");
        assertShows(2, "Referrer: site359.example", "Referrer: site123.example");

        browser.width(1280);
        browser.open("/console/links/" + code + "?"
                + String.join(
                        "&", IntStream.range(0, 101).mapToObj(i -> "os=" + i).toList()));
        assertThat(browser.text("#refusal")).contains("100");
        browser.follow("#filters .quiet");
        assertShows(260);
    }

    @Test
    void aReportIsSharedReadOnAPhoneByKeyboardAndRevoked() {
        String code = account.api().shorten(URL, "title", "Spring poster");
        ReportVisits.seven(stack, account, code);
        browser.open("/console/links/" + code);
        browser.follow("#share");
        browser.screenshot("share-form");
        browser.set("[name=expiresAt]", "2001-01-01T00:00");
        browser.enter("#new [name=password]", "open sesame");
        assertThat(browser.text("#new .fault")).contains("future");
        browser.set("[name=expiresAt]", "");
        browser.follow("#new .primary");
        String url = browser.text("#share-url");
        browser.screenshot("shares");
        browser.width(360);
        assertFitsAPhone("phone-shares");
        signOut();

        browser.open(url + "?range=7d");
        browser.eventually(
                () -> assertThat(browser.focused().getDomAttribute("name")).isEqualTo("password"));
        browser.leaving(() -> browser.press("open says me", Keys.ENTER));
        assertThat(browser.text(".fault")).isEqualTo("Password is wrong.");
        assertFitsAPhone("phone-shared-locked");
        browser.leaving(() -> browser.press("open sesame", Keys.ENTER));
        assertThat(browser.url()).isEqualTo(url + "?range=7d");
        assertThat(browser.text("h1")).isEqualTo("Spring poster");
        assertShows(7);
        browser.find("#map svg");
        tabTo("#map svg a");
        browser.leaving(() -> browser.press(Keys.ENTER));
        assertShows(4, "Country: Germany");
        assertThat(browser.download("a[href*='report.csv']")).contains("total,Asia/Shanghai,4,2");
        browser.follow("[data-language=zh]");
        assertShows(4, "国家或地区：德国");
        assertFitsAPhone("phone-shared");

        browser.signIn(account);
        browser.open("/console/settings/shares");
        browser.click("[data-confirm]");
        browser.follow("#confirm [value=yes]");
        assertThat(browser.text(".empty")).contains("No shared reports");
        stack.api().key(null).get(url.substring(url.indexOf("/console"))).expect(404);
    }

    private void assertShows(int clicks, String... chips) {
        assertThat(browser.text("#clicks")).isEqualTo(Integer.toString(clicks));
        assertThat(browser.script(
                        "return [...document.querySelectorAll('#filters .chip')].map(chip => chip.textContent)"))
                .isEqualTo(List.of(chips));
    }

    private void assertFitsAPhone(String screenshot) {
        browser.screenshot(screenshot);
        assertThat(browser.text("#main")).doesNotContainPattern("_(en|zh_CN)\\?\\?");
        assertThat((Long) browser.script("return document.documentElement.scrollWidth"))
                .as(screenshot)
                .isLessThanOrEqualTo(360);
    }

    private void tabTo(String selector) {
        for (int presses = 0;
                !(Boolean) browser.script("return document.activeElement.matches(arguments[0])", selector);
                presses++) {
            assertThat(presses).as("presses of Tab to reach %s", selector).isLessThan(100);
            browser.press(Keys.TAB);
        }
    }
}
