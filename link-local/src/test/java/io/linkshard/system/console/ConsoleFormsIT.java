package io.linkshard.system.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.common.code.ShortCode;
import io.linkshard.system.Http;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Forms that stay open while the world changes: a colleague saves, the session ends, a domain is retired. */
class ConsoleFormsIT extends InChromium {

    @Test
    void aColleaguesEditSurvivesARefusedSaveAndTheConflictIsOnScreen() {
        String code = account.api()
                .shorten("https://example.com/", "rules", List.of(rule("ios"), rule("android"), rule("linux")));
        browser.open("/console/links/" + code + "/edit");
        account.api()
                .patch("/api/v1/links/" + code, Map.of("url", "https://example.com/theirs"))
                .expect(200);
        browser.type("[name=title]", "Mine");
        browser.enter("[name='rules[0].when.country']", "Germany");

        browser.enter("[name='rules[0].when.country']", "");

        assertThat(field(code, "url")).isEqualTo("https://example.com/theirs");
        assertThat(browser.text("form .alert[role=alert]")).contains("Somebody changed this link", "Destination");
        assertThat(browser.value("[name=url]")).isEqualTo("https://example.com/theirs");
        browser.screenshot("conflict");
        browser.follow("main form .primary");
        assertThat(field(code, "url")).isEqualTo("https://example.com/theirs");
        assertThat(field(code, "title")).isEqualTo("Mine");
    }

    @Test
    void anErrorThatBelongsToNoFieldIsOnScreen() {
        String code = account.api()
                .shorten("https://example.com/", "rules", List.of(rule("ios"), rule("android"), rule("linux")));
        browser.open("/console/links/" + code + "/edit");
        account.api().patch("/api/v1/links/" + code, Map.of("title", "Theirs")).expect(200);

        browser.enter("[name=title]", "Mine");

        assertThat(browser.isOnScreen("form .alert[role=alert]")).isTrue();
    }

    @Test
    void aVisitorWhoSpendsTheLastClickIsNoConflict() {
        String code = account.api().shorten("https://example.com/", "maxClicks", 1);
        browser.open("/console/links/" + code + "/edit");
        stack.visitor().header("User-Agent", "curl/8.5.0").get("/" + code).expect(302);
        browser.eventually(() -> assertThat(field(code, "status")).isEqualTo("used_up"));

        browser.enter("[name=maxClicks]", "5");

        assertThat(field(code, "maxClicks")).isEqualTo("5");
    }

    @Test
    void anEditIsSavedAfterSigningInAgain() {
        String code = account.api().shorten("https://example.com/");
        browser.open("/console/links/" + code + "/edit");
        browser.inAnotherTab(() -> {
            browser.open("/console");
            signOut();
        });
        browser.type("[name=title]", "Typed with care");

        browser.click("main form .primary");

        browser.find("#sign-in-again[open], .alone");
        assertThat(browser.count("[name=title]")).as("the form is still there").isEqualTo(1);
        browser.type("#sign-in-again [name=password]", "not the password\n");
        browser.eventually(
                () -> assertThat(browser.text("#sign-in-again .alert")).contains("password is wrong"));
        browser.screenshot("sign-in-again");
        browser.enter("#sign-in-again [name=password]", account.password());
        assertThat(field(code, "title")).isEqualTo("Typed with care");
    }

    @Test
    void aFormIsSavedInItsOwnWorkspaceAfterTheSessionEndedOrAnotherTabSwitched() {
        ConsoleAccount team = joinAnotherWorkspace();
        switchTo(team);
        browser.endSession();
        browser.type("#url", "https://example.com/first");
        browser.click(".shorten button");
        browser.find("#sign-in-again[open], .alone");
        assertThat(browser.count("#url")).as("the form is still there").isEqualTo(1);
        browser.enter("#sign-in-again [name=password]", account.password());

        browser.inAnotherTab(() -> switchTo(account));
        browser.type("#url", "https://example.com/second");
        browser.click(".shorten button");
        browser.find("#confirm[open]");
        browser.follow("#confirm [value=yes]");

        assertThat(team.links()).isEqualTo(2);
        assertThat(account.links()).isZero();
    }

    @Test
    void anOldTabSignsOutAfterAnotherSwitchedWorkspace() {
        ConsoleAccount team = joinAnotherWorkspace();
        browser.inAnotherTab(() -> switchTo(team));

        signOut();

        browser.open("/console/links");
        assertThat(browser.url()).contains("/sign-in");
    }

    @Test
    void anOldTabSignsOutAfterAnotherSignedInAgain() {
        browser.inAnotherTab(() -> browser.signIn(account));

        signOut();

        browser.open("/console/links");
        assertThat(browser.url()).contains("/sign-in");
    }

    @Test
    void utmParametersSurviveANewDestinationAndReachRulesAndVariants() {
        String code = account.api()
                .shorten("https://example.com/old?utm_source=sms&utm_term=x", "rules", List.of(rule("ios")));
        browser.open("/console/links/" + code + "/edit");
        browser.click("#utm > summary");

        browser.type("[name=url]", "https://example.com/new\t");
        assertThat(browser.value("#utm-source")).isEqualTo("sms");
        browser.type("[name=url]", "https://example.com/new?utm_source=sms\t");
        assertThat(browser.value("#utm-term"))
                .as("taken out of the URL by hand")
                .isEmpty();
        browser.click("#variants > summary");
        browser.click("[data-add=variants]");
        browser.type("[name='variants[1].url']", "https://example.com/b?utm_campaign=own");
        browser.enter("#utm-campaign", "spring");

        JsonNode link = account.api().link(code);
        String tags = "?utm_source=sms&utm_campaign=spring";
        assertThat(link.at("/rules/0/url").asString()).isEqualTo("https://example.com/ios" + tags);
        assertThat(link.at("/variants/0/url").asString()).isEqualTo("https://example.com/new" + tags);
        assertThat(link.at("/variants/1/url").asString())
                .isEqualTo("https://example.com/b?utm_campaign=own&utm_source=sms");
    }

    @Test
    void anAbTestShowsItsPagesAndRefusesADestinationThatNobodyWouldSee() {
        String code = account.api().shorten("https://example.com/unused", "variants", variants(1, 1));
        for (String page : List.of("/console/links", "/console/links/" + code)) {
            browser.open(page);
            assertThat(browser.text("main"))
                    .contains("example.com/a", "example.com/b")
                    .doesNotContain("unused");
        }

        browser.open("/console/links/" + code + "/edit");
        browser.enter("[name=url]", "https://example.com/new");

        assertThat(browser.text(".fault")).contains("A/B test");
        browser.screenshot("ab-edit");
        browser.open("/console/links");
        browser.click("#select-all");
        browser.screenshot("ab-list");
        browser.click("[data-open=edit-selection]");
        browser.enter("#selection-url", "https://example.com/new");
        assertThat(browser.text("main")).contains("1 link was left", "A/B test");
        assertThat(field(code, "url")).isEqualTo("https://example.com/unused");
    }

    @Test
    void todaysWeightsAreNotSetBesideClicksFromBeforeThem() {
        String code = account.api().shorten("https://example.com/", "variants", variants(1, 1));
        browser.open("/console/links/" + code);
        assertThat(browser.text("#variants")).contains("Set to get 50%");

        account.api()
                .patch("/api/v1/links/" + code, Map.of("variants", variants(9, 1)))
                .expect(200);
        browser.reload();

        assertThat(browser.text("#variants")).doesNotContain("Set to get").contains("The test was changed on");
        browser.screenshot("ab-page");
    }

    @Test
    void aGroupWhoseDomainIsRetiredStillTakesLinks() {
        String host = groupOnItsOwnDomain();
        stack.api()
                .patch("/api/v1/admin/domains/" + host, Map.of("retired", true))
                .expect(200);
        browser.open("/console");
        browser.click(".options > summary");
        browser.type("[name=group]", "Spring");

        browser.enter("#url", "https://example.com/");

        assertThat(account.links()).isEqualTo(1);
        browser.open("/console/settings/groups");
        assertThat(browser.text("main table")).contains("Takes no new links");
    }

    @Test
    void whoeverRetiresADomainIsWarnedOfItsGroups() {
        String host = groupOnItsOwnDomain();
        browser.signIn(ConsoleAccount.admin(stack));
        browser.open("/console/admin/domains");
        while (browser.count("[aria-label='Edit " + host + "']") == 0) {
            browser.follow("footer a[href*='cursor=']");
        }
        browser.click("[aria-label='Edit " + host + "']");

        browser.click("dialog[open] [name=retired]");

        assertThat(browser.text("dialog[open]")).contains("1 group makes its new links on this domain");
        browser.screenshot("retire");
    }

    @Test
    void anOldAdminFormGivesBackNoRightAndUndoesNoQuota() {
        String user = "/api/v1/admin/users/" + account.username();
        stack.api().patch(user, Map.of("admin", true)).expect(200);
        browser.signIn(ConsoleAccount.admin(stack));
        browser.open("/console/admin/users?q=" + account.username());
        browser.click("td [data-open]");
        stack.api().patch(user, Map.of("admin", false)).expect(200);
        browser.enter("dialog[open] [name=password]", "short");
        browser.enter("dialog[open] [name=password]", "a new password");
        assertThat(stack.api().get(user).json().path("admin").asBoolean()).isFalse();

        openWorkspaceDialog();
        stack.api().patch(workspace(), Map.of("linkQuota", 7)).expect(200);
        browser.enter("dialog[open] [name=name]", "Renamed");
        JsonNode saved = account.api().get("/api/v1/workspace").expect(200).json();
        assertThat(saved.path("name").asString()).isEqualTo("Renamed");
        assertThat(saved.path("linkQuota").asInt()).isEqualTo(7);
    }

    @Test
    void theWorkspaceDialogSavesAllOrNothing() {
        JsonNode before = account.api().get("/api/v1/workspace").expect(200).json();
        browser.signIn(ConsoleAccount.admin(stack));
        openWorkspaceDialog();
        browser.type("dialog[open] [name=name]", "Renamed");

        browser.enter("dialog[open] [name=username]", "nobody-" + UUID.randomUUID());

        assertThat(account.api().get("/api/v1/workspace").expect(200).json()).isEqualTo(before);
        assertThat(browser.text("dialog[open] .fault")).contains("not the name of a user");
    }

    @Test
    void aDamagedLinkSaysSoAndIsMendedByADestination() {
        String code = account.api().shorten("https://example.com/lost");
        stack.sql()
                .update(
                        "UPDATE link_" + new ShortCode(code).shard() + " SET tier = 1, url = NULL WHERE code = ?",
                        code);
        browser.open("/console/links?status=damaged");
        assertThat(browser.text(".link")).contains("No destination", "Damaged");
        browser.follow(".link .name");
        assertThat(browser.text("main")).contains("lost from the archive");

        browser.follow(".heading a[href$='/edit']");
        browser.enter("[name=url]", "https://example.com/found");

        assertThat(field(code, "status")).isEqualTo("active");
    }

    @Test
    void aKeysRateLimitIsSetAndChanged() {
        browser.open("/console/settings/keys");
        browser.click("[data-open=new]");
        assertThat(browser.count("#new-rateLimit")).isEqualTo(1);
        browser.type("#new-rateLimit", "50");
        browser.enter("#new-name", "CRM");
        assertThat(rateLimitOf("CRM")).isEqualTo(50);

        browser.click("[aria-label='Edit CRM']");
        browser.enter("dialog[open] [name=rateLimit]", "20");

        assertThat(rateLimitOf("CRM")).isEqualTo(20);
        browser.screenshot("keys");
    }

    private int rateLimitOf(String name) {
        return account.api()
                .get("/api/v1/keys")
                .json()
                .path("items")
                .valueStream()
                .filter(key -> key.path("name").asString().equals(name))
                .findAny()
                .orElseThrow()
                .path("rateLimit")
                .asInt();
    }

    private String workspace() {
        return "/api/v1/admin/workspaces/" + account.workspaceId();
    }

    private void openWorkspaceDialog() {
        String name = account.api()
                .get("/api/v1/workspace")
                .expect(200)
                .json()
                .path("name")
                .asString();
        browser.open("/console/admin/workspaces?q=" + Http.encode(name));
        browser.click("td [data-open]");
    }

    private String groupOnItsOwnDomain() {
        String host = "d" + UUID.randomUUID() + ".example";
        stack.api().post("/api/v1/admin/domains", Map.of("host", host)).expect(201);
        stack.api()
                .put("/api/v1/admin/domains/" + host + "/workspaces/" + account.workspaceId(), Map.of())
                .expect(200);
        account.api()
                .post("/api/v1/groups", Map.of("name", "Spring", "domain", host))
                .expect(201);
        return host;
    }

    private ConsoleAccount joinAnotherWorkspace() {
        ConsoleAccount team = ConsoleAccount.on(stack);
        team.api()
                .post("/api/v1/members", Map.of("username", account.username(), "role", "editor"))
                .expect(201);
        return team;
    }

    private void switchTo(ConsoleAccount owner) {
        browser.open("/console");
        browser.click(".workspaces summary");
        browser.follow(".workspaces [value='" + owner.workspaceId() + "']");
    }

    private static Map<String, Object> rule(String os) {
        return Map.of("url", "https://example.com/" + os, "when", Map.of("os", List.of(os)));
    }

    private static List<Map<String, Object>> variants(int a, int b) {
        return List.of(
                Map.of("url", "https://example.com/a", "weight", a),
                Map.of("url", "https://example.com/b", "weight", b));
    }
}
