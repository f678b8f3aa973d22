package io.linkshard.system.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.system.Http;
import io.linkshard.system.Response;
import io.linkshard.system.TestStack;
import io.linkshard.system.UsesShared;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Who may do what in the console, and what its cookies are good for. */
@UsesShared
class ConsoleAccessIT {
    private final TestStack stack = TestStack.shared();
    private final ConsoleAccount account = ConsoleAccount.on(stack);
    private final Http console = new Http(stack.create().url());

    @Test
    void aStrangerSignsInAndComesBackButIsNeverLedElsewhere() {
        Tab tab = new Tab(console);
        assertThat(tab.get("/console/links?q=a").location())
                .isEqualTo("/console/sign-in?next=%2Fconsole%2Flinks%3Fq%3Da");
        assertThat(tab.signIn(account.username(), "not the password", "")
                        .expect(401)
                        .text())
                .contains("The username or the password is wrong.", account.username())
                .doesNotContain("not the password");
        assertThat(tab.cookies).doesNotContainKey("linkshard-session");
        assertThat(tab.signIn(account.username(), account.password(), "/console/links?q=a")
                        .location())
                .isEqualTo("/console/links?q=a");
        assertThat(tab.get("/console/sign-in?next=" + Http.encode("//example.com"))
                        .location())
                .isEqualTo("/console");
    }

    @Test
    void cookiesAreSafeAndThePolicyIsStrict() {
        Tab tab = new Tab(console.header("X-Forwarded-Proto", "https"));
        Response page = tab.get("/console/sign-in");
        assertThat(page.header("Content-Security-Policy"))
                .contains("default-src 'none'", "frame-ancestors 'none'")
                .doesNotContain("unsafe");
        for (Response response : List.of(page, tab.signIn(account.username(), account.password(), ""))) {
            assertThat(response.raw().headers().allValues("Set-Cookie"))
                    .isNotEmpty()
                    .allSatisfy(cookie ->
                            assertThat(cookie).contains("Path=/console", "Secure", "HttpOnly", "SameSite=Lax"));
        }
    }

    @Test
    void aFormWithoutItsTokenChangesNothingAndTheApiTakesNoCookie() {
        Tab tab = Tab.signedIn(stack, account);
        Response refused = tab.http()
                .postForm("/console", Map.of("url", "https://example.com/"))
                .expect(403);
        assertThat(refused.text()).contains("<html", "This form is out of date");
        tab.http().get("/api/v1/links").expect(401);
        console.key(stack.adminKey()).get("/console/links").expect(302);
        assertThat(account.links()).isZero();
    }

    @Test
    void aFormSentTwiceMakesOneLink() {
        Tab tab = Tab.signedIn(stack, account);
        for (String strategy : List.of("random", "pool")) {
            var clicks = Stream.generate(() -> CompletableFuture.supplyAsync(
                            () -> tab.post(
                                    "/console", "url", "https://example.com/", "strategy", strategy, "once", "same"),
                            task -> new Thread(task).start()))
                    .limit(3)
                    .toList();
            assertThat(clicks.stream()
                            .map(click -> click.join().expect(302).location())
                            .distinct())
                    .hasSize(1);
        }
        assertThat(account.links()).isEqualTo(2);
    }

    @Test
    void anotherWorkspacesLinkCanBeNeitherSeenNorChanged() {
        ConsoleAccount other = ConsoleAccount.on(stack);
        String code = other.api().shorten("https://example.com/private");
        JsonNode before = other.api().link(code);
        Tab tab = Tab.signedIn(stack, account);

        for (String under : List.of("", "/edit", "/qr", "/report.csv", "/clicks.csv")) {
            assertThat(tab.get("/console/links/" + code + under).expect(404).text())
                    .contains("Nothing here");
        }
        assertThat(tab.get("/console?made=" + code).text()).doesNotContain("/private");
        tab.post("/console/links/" + code + "/edit", "url", "https://example.com/mine", "version", "1")
                .expect(404);
        assertThat(tab.submit(
                        "/console/selection",
                        "action",
                        "delete",
                        "link",
                        before.path("domain").asString() + "/" + code))
                .contains("No links deleted");
        tab.post("/console/workspace", "id", Long.toString(other.workspaceId())).expect(404);
        assertThat(other.api().link(code)).isEqualTo(before);
    }

    @Test
    void aViewerOnlyReadsAndLosesEvenThatWhenRemoved() {
        ConsoleAccount owner = ConsoleAccount.on(stack);
        String code = owner.api().shorten("https://example.com/");
        String workspace = Long.toString(owner.workspaceId());
        assertThat(Tab.signedIn(stack, owner)
                        .submit("/console/settings/members", "username", account.username(), "role", "viewer"))
                .contains(account.username());
        Tab tab = Tab.signedIn(stack, account);
        tab.post("/console/workspace", "id", workspace).expect(302);

        assertThat(tab.get("/console/links/" + code).expect(200).text()).doesNotContain("/edit");
        assertThat(tab.get("/console/exports/links").expect(200).text()).contains(code);
        tab.post("/console", "url", "https://example.com/new").expect(403);
        tab.post("/console/selection", "action", "delete", "all", "true").expect(403);
        tab.post("/console/selection/confirm", "action", "delete", "count", "1").expect(403);
        tab.post("/console/links/" + code + "/edit", "url", "https://example.com/new")
                .expect(403);
        String deleted = owner.api().shorten("https://example.com/deleted");
        owner.api().delete("/api/v1/links/" + deleted).expect(204);
        assertThat(tab.submit("/console/links/" + deleted + "/restore"))
                .contains(deleted, "role=\"alert\"")
                .doesNotContain("/restore");
        owner.api().get("/api/v1/links/" + deleted).expect(404);

        owner.api().delete("/api/v1/members/" + account.username()).expect(204);
        tab.get("/console/links/" + code).expect(404);
        tab.post("/console", "url", "https://example.com/new", "_workspace", workspace)
                .expect(409);
        assertThat(account.links()).isZero();
    }

    @Test
    void onlyAnAdministratorAdministersAndABanEndsASession() {
        Tab tab = Tab.signedIn(stack, account);
        for (String page : List.of("users", "workspaces", "domains", "usage", "usage.csv", "bans", "hosts", "jobs")) {
            tab.get("/console/admin/" + page).expect(403);
        }
        tab.post("/console/admin/users/edit", "username", account.username(), "admin", "true")
                .expect(403);
        tab.get("/console/admin/users").expect(403);

        Tab admin = Tab.signedIn(stack, ConsoleAccount.admin(stack));
        assertThat(admin.submit("/console/admin/bans/users", "username", account.username()))
                .contains("data-notice=\"Banned\"");
        assertThat(tab.get("/console/links").expect(302).location()).startsWith("/console/sign-in");
        admin.submit("/console/admin/bans/users/lift", "username", account.username());
        Tab.signedIn(stack, account);
    }

    @Test
    void signingOutOrANewPasswordEndsSessions() {
        Tab here = Tab.signedIn(stack, account);
        Tab elsewhere = Tab.signedIn(stack, account);
        assertThat(here.submit(
                        "/console/account",
                        "_form",
                        "password",
                        "currentPassword",
                        "guess",
                        "newPassword",
                        "a new password"))
                .contains("Current password is wrong.");
        assertThat(here.submit(
                        "/console/account",
                        "_form",
                        "password",
                        "currentPassword",
                        account.password(),
                        "newPassword",
                        "a new password"))
                .contains("Password changed");
        elsewhere.get("/console/links").expect(302);

        Http copied = here.http();
        copied.get("/console/links").expect(200);
        here.post("/console/sign-out").expect(302);
        copied.get("/console/links").expect(302);
    }
}
