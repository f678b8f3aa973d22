package io.linkshard.system.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.system.imports.Importer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConsoleImportIT extends InChromium {
    @TempDir
    Path folder;

    @Test
    void oneTimeLinksAreOfferedConfirm() throws IOException {
        browser.open("/console/imports");
        upload("url\nhttps://example.com/prize\n");
        browser.find("[name=maxClicks]");

        browser.script("""
        const form = document.getElementById('review');
        form.elements.maxClicks.value = '1';
        form.elements.personal.click();""");

        browser.eventually(() -> assertThat(browser.text("#review")).contains("Tick “Ask visitors to confirm”"));
        browser.script("document.getElementById('review').elements.confirm.click()");
        browser.eventually(() -> assertThat(browser.text("#review")).doesNotContain("Tick “Ask"));
    }

    @Test
    void aListOfPeopleIsImportedAndMendedAsOneCampaign() throws IOException {

        browser.open("/console/imports");
        upload("Name,Phone,City\nAna,+4915112345678,Köln\nBen,+4915187654321,\n");
        assertThat(browser.text("#review")).contains("list of people");

        // The tags are set after the preview has been asked for, and before its answer can arrive.
        browser.script("""
        const form = document.getElementById('review');
        form.elements.url.value = 'https://example.com/old?city={City}';
        form.elements.personal.click();
        form.elements.tags.value = 'spring';""");
        assertThat(browser.text("#destinations")).contains("https://example.com/old?city=K%C3%B6ln");
        assertThat(browser.value("[name=tags]")).isEqualTo("spring");
        browser.screenshot("import-personal");

        // Leaving the field asks for a preview in the middle of the click.
        browser.type("[name=url]", "https://example.com/draw?city={City}");
        browser.follow("button[value=import]");
        browser.find("#run .badge.done");
        assertThat(browser.text("#created")).isEqualTo("1");
        String report = browser.find("#report").getDomAttribute("href");
        String result = browser.download("#result");
        browser.screenshot("import-result");

        browser.follow("#continue");
        upload(result.replace("+4915187654321,,", "+4915187654321,Bonn,"));
        assertThat(browser.value("[name=tags]")).isEqualTo("spring");
        browser.follow("button[value=import]");
        browser.find("#run .badge.done");

        assertThat(browser.text("#created")).isEqualTo("1");
        assertThat(browser.find("#report").getDomAttribute("href")).isEqualTo(report);
        assertThat(new Importer(account.api()).export(report.replaceFirst(".*\\?", "")))
                .extracting(row -> String.join(" ", row.get("externalId"), row.get("url"), row.get("tags")))
                .containsExactly(
                        "+4915187654321 https://example.com/draw?city=Bonn spring",
                        "+4915112345678 https://example.com/draw?city=K%C3%B6ln spring");
    }

    @Test
    void aDumpMovesInWithItsClicks() throws IOException {
        String code = "d" + System.nanoTime();
        browser.open("/console/imports");
        upload("""
                INSERT INTO yourls_url VALUES ('CODE','https://example.com/a','Old page','2019-01-01 00:00:00','',5000);
                INSERT INTO yourls_log VALUES (1,'2019-03-04 10:00:00','CODE','direct','curl/8.5.0','','DE');
                """.replace("CODE", code));
        browser.screenshot("import-dump");
        browser.follow("button[value=import]");
        browser.find("#run .badge.done");
        assertThat(browser.text("#clicks-added")).isEqualTo("1");
        browser.screenshot("import-history");

        browser.open("/console/imports");
        upload("[{\"date\": \"2019-03-05T10:00:00Z\", \"potentialBot\": false}]");
        browser.screenshot("import-visits");
        browser.type("[name=visitsOf]", code);
        browser.follow("button[value=import]");
        browser.find("#run .badge.done");
        assertThat(browser.text("#clicks-added")).isEqualTo("1");

        browser.open("/console/links?q=" + code);
        assertThat(browser.text(".imported")).isEqualTo("+5,000 imported");
        browser.screenshot("links-imported");
    }

    private void upload(String content) throws IOException {
        Path file = Files.writeString(Files.createTempFile(folder, "people", ".csv"), content);
        browser.leaving(() -> browser.find("[type=file]").sendKeys(file.toString()));
    }
}
