package io.linkshard.system.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Changing many links at once, and taking it back. */
class ConsoleSelectionIT extends InChromium {

    @Test
    void goingBackNeverMovesATickToAnotherLink() {
        account.api().shorten("https://example.com/old");
        String ticked = account.api().shorten("https://example.com/ticked");
        browser.open("/console/links");
        tick(ticked);
        browser.follow("nav [href='/console/analytics']");
        account.api().shorten("https://example.com/new");

        browser.back();

        browser.find(".link");
        assertThat(browser.count("[name=link]:checked:not([value$='/" + ticked + "'])"))
                .isZero();
    }

    @Test
    void aFailedSearchLeavesNothingToActOn() {
        account.api().shorten("https://example.com/");
        browser.open("/console/links");

        browser.type("[name=q]", "a b c d e f g h i j k");

        browser.eventually(() -> assertThat(browser.text("body")).contains("1 to 10 words"));
        assertThat(browser.count("#select-all, .link")).isZero();
        browser.screenshot("failed-search");
        browser.type("[name=q]", "example");
        browser.find(".link");
    }

    @Test
    void aChangeToAllMatchesNamesItsFilterAndCountAndCanBeUndone() {
        String spared = account.api().shorten("https://example.com/spared");
        List<String> codes = shortenMany(60);
        browser.open("/console/links?q=many&status=active");
        browser.click("#select-all");
        browser.click("#everything");

        browser.follow("#selection [value=disable]");

        assertThat(browser.text("main")).contains("Disable 60 links?", "many", "Active");
        assertThat(field(codes.get(0), "status")).isEqualTo("active");
        account.api().shorten("https://example.com/many/late");
        browser.follow("#bulk-confirm .primary");
        assertThat(browser.text("main")).contains("More links match", "Disable 61 links?");
        browser.screenshot("confirm");
        browser.follow("#bulk-confirm .primary");
        browser.eventually(() -> assertThat(browser.text("main")).contains("Done", "61 links changed"));
        assertThat(field(codes.get(0), "status")).isEqualTo("disabled");
        assertThat(field(spared, "status")).isEqualTo("active");

        account.api()
                .patch("/api/v1/links/" + codes.get(1), Map.of("title", "Edited since"))
                .expect(200);
        browser.follow("[action$='/undo'] button");
        browser.eventually(() -> assertThat(browser.text("main"))
                .contains("Done", "60 links put back", "1 link was left", codes.get(1)));
        browser.screenshot("undone");
        assertThat(field(codes.get(0), "status")).isEqualTo("active");
        assertThat(field(codes.get(1), "status")).isEqualTo("disabled");
        browser.open("/console/bulk-edits");
        assertThat(browser.text("main")).contains("61 links changed Undone", "60 links put back");
        browser.screenshot("bulk-edits");
    }

    @Test
    void aChangeThatFitsSomeTickedLinksSaysWhichItLeft() {
        List<String> codes = shortenMany(5);
        String late = account.api().shorten("https://example.com/late", "startsAt", "2098-01-01T00:00:00Z");
        browser.open("/console/links");
        browser.click("#select-all");
        browser.click("[data-open=edit-selection]");
        browser.set("#selection-expiresAt", "2090-01-01T08:00");

        browser.follow("#edit-selection .primary");

        assertThat(browser.text("main")).contains("5 links changed", "1 link was left", late, "after the start");
        browser.screenshot("partly-changed");
        assertThat(codes).allMatch(code -> field(code, "expiresAt").equals("2090-01-01T00:00:00Z"));
    }

    @Test
    void deletingTickedLinksNamesTheirCountAndOffersUndo() {
        List<String> codes = shortenMany(3);
        browser.open("/console/links");
        tick(codes.get(0));
        tick(codes.get(1));
        browser.click("#selection [value=delete]");
        assertThat(browser.text("#confirm h2")).isEqualTo("Delete the 2 selected links?");
        browser.follow("#confirm [value=yes]");
        assertThat(browser.count(".link")).isEqualTo(1);
        assertThat(browser.text("#undo")).contains("2 links deleted");
        browser.screenshot("deleted");

        browser.follow("#undo form button");

        browser.eventually(() -> assertThat(browser.text("main")).contains("Done", "2 links put back"));
        assertThat(account.links()).isEqualTo(3);
    }

    @Test
    void aDeletedLinkComesBackByUndoOrFromTheTrash() {
        String code = account.api().shorten("https://example.com/", "title", "Spring sale");
        deleteOnItsPage(code);
        assertThat(browser.count("#undo")).isEqualTo(1);
        browser.follow("#undo form button");
        assertThat(browser.text("h1")).isEqualTo("Spring sale");

        deleteOnItsPage(code);
        browser.reload();
        browser.follow("a[href='/console/trash']");
        assertThat(browser.text("main table")).contains("Spring sale", account.username(), "just now");
        browser.screenshot("trash");
        browser.follow("main table button");

        assertThat(field(code, "status")).isEqualTo("active");
        assertThat(browser.text("main")).contains("The trash is empty");
    }

    private void deleteOnItsPage(String code) {
        browser.open("/console/links/" + code);
        browser.click(".heading summary");
        browser.click("[value=delete]");
        browser.follow("#confirm [value=yes]");
        account.api().get("/api/v1/links/" + code).expect(404);
    }

    private void tick(String code) {
        browser.click("[name=link][type=checkbox][value$='/" + code + "']");
    }

    private List<String> shortenMany(int count) {
        return IntStream.range(0, count)
                .mapToObj(n -> account.api().shorten("https://example.com/many/" + n))
                .toList();
    }
}
