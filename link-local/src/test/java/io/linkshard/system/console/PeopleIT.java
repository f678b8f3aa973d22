package io.linkshard.system.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import io.linkshard.local.process.Ports;
import io.linkshard.system.Http;
import io.linkshard.system.Metrics;
import io.linkshard.system.Response;
import io.linkshard.system.TestOrder;
import io.linkshard.system.TestStack;
import jakarta.mail.internet.MimeMessage;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import tools.jackson.databind.JsonNode;

/** Every way in, in Chromium, with Keycloak as the identity provider and GreenMail as the SMTP server. */
@Order(TestOrder.LONG)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class PeopleIT {
    private static final String PASSWORD = "chosen by the user";

    private final GreenMail smtp = new GreenMail(onLoopback());
    private TestStack stack;
    private Keycloak keycloak;
    private Browser browser;
    private Http console;
    private ConsoleAccount team;
    private Response signOnWhileProviderWasDown;

    @BeforeAll
    void start() {
        smtp.start();
        smtp.setUser("links@example.com", "mailer", "a mail password");
        stack = TestStack.plan("people").redirectNodes(0).build();
        keycloak = new Keycloak(stack.directory());
        console = new Http(stack.create().url());
        stack.create()
                .set("LINK_CONSOLE_URL", console.base())
                .set("LINK_MAIL_HOST", Ports.LOOPBACK)
                .set("LINK_MAIL_PORT", Integer.toString(smtp.getSmtp().getPort()))
                .set("LINK_MAIL_ENCRYPTION", "none")
                .set("LINK_MAIL_USERNAME", "mailer")
                .set("LINK_MAIL_PASSWORD", "a mail password")
                .set("LINK_MAIL_FROM", "Linkshard <links@example.com>")
                .set("LINK_OIDC_ISSUER", keycloak.issuer())
                .set("LINK_OIDC_CLIENT_ID", Keycloak.CLIENT_ID)
                .set("LINK_OIDC_CLIENT_SECRET", Keycloak.CLIENT_SECRET)
                .set("LINK_OIDC_ALLOWED_DOMAINS", "example.com")
                .set("LINK_OIDC_GROUPS_0_NAME", "marketing")
                .set("LINK_OIDC_GROUPS_0_WORKSPACE", "2")
                .set("LINK_OIDC_GROUPS_0_ROLE", "editor");
        stack.start();
        signOnWhileProviderWasDown = console.get("/console/sso");

        team = ConsoleAccount.on(stack);
        assertThat(team.workspaceId()).isEqualTo(2);
        team.api().patch("/api/v1/workspace", Map.of("name", "市场 <Team>")).expect(200);
        browser = new Browser(console.base());
    }

    @AfterAll
    void stop() {
        Stream.ofNullable(browser).forEach(Browser::close);
        Stream.ofNullable(stack).forEach(TestStack::close);
        smtp.stop();
    }

    /** Refusals are expected, and Keycloak's own pages are not under test. */
    @AfterEach
    void noScriptFailed() {
        assertThat(browser.errors())
                .allMatch(error -> error.matches(".*status of 40[34].*") || error.startsWith("http://localhost"));
    }

    @Test
    void theServiceStartsWhileTheProviderIsDown() {
        assertThat(signOnWhileProviderWasDown.expect(503).text()).contains("identity provider cannot be reached");
    }

    @Test
    void aFirstSignOnMakesAUserInTheirGroupsWorkspaceUntilTheyLeaveTheGroup() {
        addToProvider("mia", "mia@example.com", "marketing");
        browser.startAfresh("/console/links?q=spring");
        browser.screenshot("sign-on");
        signOn("#sign-on", "mia");
        assertThat(browser.url()).endsWith("/console/links?q=spring");
        assertThat(workspace()).isEqualTo("市场 <Team>");
        assertThat(browser.count(".workspaces [name=id]")).isOne();

        browser.open("/console");
        browser.endSession();
        browser.type("#url", "https://example.com/typed-before");
        browser.click(".shorten button");
        browser.find("#sign-in-again[open] a[href='/console/sso']");
        browser.inAnotherTab(() -> {
            browser.open("/console/sso");
            browser.find(".side");
        });
        browser.follow("#sign-in-again .primary");
        assertThat(team.api().get("/api/v1/links").text()).contains("typed-before");

        keycloak.leaveGroups("mia");
        browser.startAfresh("/console");
        signOn("#sign-on", "mia");
        assertThat(workspace()).isEqualTo("mia");

        stack.api().patch("/api/v1/admin/users/mia", Map.of("disabled", true)).expect(200);
        browser.reload();
        browser.follow("#sign-on");
        assertThat(browser.text("[role=alert]")).contains("disabled this account");
    }

    @Test
    void aNameAndAnAddressTakeNoAccountOverButItsUserCanConnectIt() {
        ConsoleAccount ann = ConsoleAccount.on(stack);
        setEmail(ann, "ann@example.com");
        addToProvider(ann.username(), "ann@example.com");
        browser.startAfresh("/console");
        signOn("#sign-on", ann.username());
        assertThat(username()).isEqualTo(ann.username() + "-2");

        browser.signIn(ann);
        browser.open("/console/account");
        signOn("#connect", ann.username());
        browser.screenshot("connect");
        browser.enter("main [name=currentPassword]", ann.password());
        assertThat(browser.text("main")).contains("You sign in with single sign-on");

        browser.startAfresh("/console");
        signOn("#sign-on", ann.username());
        assertThat(username()).isEqualTo(ann.username());
        new Tab(console).signIn(ann.username(), ann.password(), "").expect(401);
    }

    @Test
    void anotherDomainAndAMadeUpAnswerGetNeitherAccountNorSession() {
        addToProvider("outsider", "outsider@example.org", "marketing");
        browser.startAfresh("/console");
        signOn("#sign-on", "outsider");
        assertThat(browser.text("[role=alert]")).contains("domain that is allowed");
        stack.api().get("/api/v1/admin/users/outsider").expect(404);

        Tab tab = new Tab(console);
        String state = tab.get("/console/sso").expect(302).location().replaceFirst(".*[?&]state=([^&]+).*", "$1");
        assertThat(tab.get("/console/sso/callback?code=made-up&state=another")
                        .expect(401)
                        .text())
                .contains("another tab");
        assertThat(tab.get("/console/sso/callback?code=made-up&state=" + state)
                        .expect(401)
                        .text())
                .contains("did not succeed");
        assertThat(tab.cookies).doesNotContainKey("linkshard-session");
    }

    @Test
    void somebodyInvitedByMailLandsInTheTeamAndResetsTheirPasswordByMail() throws Exception {
        browser.signIn(team);
        browser.open("/console/settings/members");
        browser.click("[data-open=invite]");
        browser.enter("#invite [name=email]", "Noor@example.com");
        assertThat(browser.text(".made")).contains("sent to noor@example.com");
        browser.screenshot("invited");
        MimeMessage mail = awaitMail("noor@example.com", 1);
        assertThat(mail.getSubject()).isEqualTo("Join 市场 <Team> on Linkshard");

        browser.startAfresh(linkIn(mail));
        browser.screenshot("invitation");
        browser.type("[name=username]", "noor");
        browser.enter("[name=password]", "short");
        browser.enter("[name=password]", "soon forgotten");
        assertThat(workspace()).isEqualTo("市场 <Team>");
        browser.startAfresh(linkIn(mail));
        assertThat(browser.text("[role=alert]")).contains("has been used");

        browser.open("/console");
        browser.follow("[href='/console/forgot']");
        browser.enter("[name=username]", "noor@example.com");
        browser.open(linkIn(awaitMail("noor@example.com", 2)));
        browser.screenshot("reset");
        browser.enter("[name=newPassword]", "short");
        browser.enter("[name=newPassword]", PASSWORD);
        browser.type("[name=username]", "noor");
        browser.enter("[name=password]", PASSWORD);
        assertThat(workspace()).isEqualTo("市场 <Team>");
    }

    @Test
    void aSignInStartsInTheWorkspaceLastUsed() {
        ConsoleAccount bob = ConsoleAccount.on(stack);
        browser.startAfresh(team.api()
                .post("/api/v1/invitations", Map.of("role", "viewer"))
                .expect(201)
                .json()
                .path("url")
                .asString());
        browser.follow("[href^='/console/sign-in']");
        browser.type("[name=username]", bob.username());
        browser.enter("[name=password]", bob.password());
        browser.follow("[action$='/join'] button");
        browser.signIn(bob);
        assertThat(workspace()).isEqualTo("市场 <Team>");

        browser.click(".workspaces summary");
        browser.follow(".workspaces [value='" + bob.workspaceId() + "']");
        assertThat(Tab.signedIn(stack, bob).get("/console").text())
                .contains("data-workspace=\"" + bob.workspaceId() + "\"");
    }

    @Test
    void guessesAreLimitedAndAResetDoesNotShowWhoHasAnAccount() throws Exception {
        ConsoleAccount known = ConsoleAccount.on(stack);
        setEmail(known, "known@example.com");
        Tab tab = new Tab(console.header("X-Forwarded-For", "192.0.2.1").header("Host", "forged.example"));
        tab.get("/console/forgot").expect(200);
        for (int i = 0; i < 20; i++) {
            assertThat(tab.post("/console/forgot", "username", i % 2 == 0 ? known.username() : "nobody")
                            .expect(302)
                            .location())
                    .isEqualTo("/console/forgot?sent=true");
        }
        tab.post("/console/forgot", "username", "nobody").expect(429);
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(
                                Metrics.of(stack.create()).value("link_rate_limited_total", "kind", "reset-mail"))
                        .isEqualTo(5));
        assertThat(linkIn(awaitMail("known@example.com", 5))).startsWith(console.base());

        // The limit refills a little while the guesses are made.
        assertThat(IntStream.range(0, 150)
                        .mapToObj(i -> tab.get((i % 2 == 0 ? "/console/reset/" : "/console/invitations/") + i)
                                .status())
                        .takeWhile(status -> status != 429)
                        .toList())
                .containsOnly(404)
                .hasSizeBetween(100, 149);
    }

    @Test
    void anOwnerRequiresASecondFactorAndEveryWayInAsksForIt() throws Exception {
        ConsoleAccount eva = ConsoleAccount.on(stack);
        browser.signIn(eva);
        browser.open("/console/settings/workspace");
        browser.click("[name=requireSecondFactor]");
        browser.follow("main form .primary");
        assertThat(browser.text("main .alert")).contains("requires a second factor");
        Tab.signedIn(stack, eva).post("/console", "url", "https://example.com/").expect(403);
        signInByApi(eva, "").expect(403);
        browser.screenshot("second-factor");

        String secret = browser.text("#secret");
        browser.type("main [name=otp]", "guess");
        browser.enter("main [name=currentPassword]", eva.password());
        browser.type("main [name=otp]", totp(secret, 0));
        browser.enter("main [name=currentPassword]", eva.password());
        List<String> recovery = browser.text(".codes").lines().toList();
        browser.screenshot("recovery-codes");

        browser.startAfresh("/console");
        browser.type("[name=username]", eva.username());
        browser.enter("[name=password]", eva.password());
        browser.inAnotherTab(() -> {
            browser.open("/console/links");
            assertThat(browser.url()).contains("/console/sign-in");
        });
        browser.enter("[name=otp]", "guess");
        browser.screenshot("code");
        browser.enter("[name=otp]", totp(secret, 1));

        browser.endSession();
        browser.type("#url", "https://example.com/");
        browser.click(".shorten button");
        browser.type("#sign-in-again[open] [name=otp]", recovery.get(0));
        browser.enter("#sign-in-again [name=password]", eva.password());
        assertThat(eva.links()).isOne();

        Tab tab = new Tab(console);
        tab.get("/console/sign-in");
        tab.post("/console/session", "username", eva.username(), "password", eva.password())
                .expect(401);
        signInByApi(eva, "").expect(401);
        signInByApi(eva, recovery.get(0)).expect(401);
        signInByApi(eva, recovery.get(1)).expect(201);
    }

    @Test
    void peopleSeeTheirSessionsAndEndThem() {
        ConsoleAccount kim = ConsoleAccount.on(stack);
        Tab older = Tab.signedIn(stack, kim);
        Tab newer = Tab.signedIn(stack, kim);
        Tab somebodyElse = Tab.signedIn(stack, team);
        browser.signIn(kim);
        browser.open("/console/account");
        assertThat(browser.count("#sessions tbody tr")).isEqualTo(3);
        browser.screenshot("account");
        somebodyElse.submit("/console/account/sessions/end", "session", browser.value("#sessions [name=session]"));

        browser.follow("#sessions tr:last-child [name=session]");
        older.get("/console/links").expect(302);
        newer.get("/console/links").expect(200);
        browser.follow("#sessions header button");
        newer.get("/console/links").expect(302);
        somebodyElse.get("/console/links").expect(200);
    }

    @Test
    void anAdministratorHandsALeaversWorkspaceOn() {
        ConsoleAccount leaver = ConsoleAccount.on(stack);
        ConsoleAccount heir = ConsoleAccount.on(stack);
        leaver.api()
                .post("/api/v1/members", Map.of("username", heir.username()))
                .expect(201);
        stack.api()
                .patch("/api/v1/admin/workspaces/" + leaver.workspaceId(), Map.of("name", "Sales", "linkQuota", 500))
                .expect(200);
        stack.api()
                .post("/api/v1/admin/domains", Map.of("host", "go.example.org"))
                .expect(201);
        browser.signIn(ConsoleAccount.admin(stack));

        browser.open("/console/admin/domains");
        browser.click("[data-open^=grant]");
        browser.type("dialog[open] [name=workspace]", "Sal");
        browser.find("#workspaces option[value='Sales #" + leaver.workspaceId() + "']");
        browser.enter("dialog[open] [name=workspace]", "Sales");
        assertThat(leaver.api().get("/api/v1/domains").text()).contains("go.example.org");
        browser.open("/console/admin/usage");
        assertThat(browser.text("main table")).contains("0 / 500");
        browser.open("/console/admin/workspaces/" + leaver.workspaceId() + "/keys");
        browser.click("td [data-open]");
        browser.enter("dialog[open] [name=rateLimit]", "250000");
        assertThat(leaver.api()
                        .get("/api/v1/keys")
                        .json()
                        .at("/items/0/rateLimit")
                        .asInt())
                .isEqualTo(250_000);

        disable(leaver);
        assertThat(browser.text("dialog[open] .alert")).contains("only owner of Sales");
        browser.open("/console/admin/workspaces/" + leaver.workspaceId());
        browser.screenshot("admin-workspace");
        browser.click("td [name=username]");
        browser.follow("#confirm [value=yes]");
        disable(leaver);
        leaver.api().get("/api/v1/me").expect(401);

        browser.open("/console/admin/users?q=" + heir.username());
        browser.follow("[name=reset]");
        browser.screenshot("admin-users");
        browser.startAfresh(browser.text("#secret"));
        browser.enter("[name=newPassword]", PASSWORD);
        new Tab(console).signIn(heir.username(), PASSWORD, "").expect(302);
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void withPasswordsOffOnlySignOnAndKeysWorkAndAMailServerThatIsDownLosesNoInvitation() {
        addToProvider("last", "last@example.com");
        Tab byPassword = Tab.signedIn(stack, team);
        smtp.stop();
        stack.create().set("LINK_ACCOUNTS_PASSWORDS", "false").restart();

        byPassword.get("/console/links").expect(302);
        new Tab(console).signIn("admin", stack.adminPassword(), "").expect(403);
        signInByApi(team, "").expect(403);
        JsonNode invitation = team.api()
                .post("/api/v1/invitations", Map.of("email", "last@example.com"))
                .expect(201)
                .json();
        assertThat(invitation.path("mailed").asBoolean()).isFalse();
        browser.startAfresh(invitation.path("url").asString());
        assertThat(browser.count("[type=password]")).isZero();
        signOn("#sign-on", "last");
        browser.follow("[action$='/join'] button");
        assertThat(workspace()).isEqualTo("市场 <Team>");
    }

    /** The first starts Keycloak. */
    private void addToProvider(String username, String email, String... groups) {
        if (!keycloak.isAlive()) {
            stack.add(keycloak).start();
            keycloak.createRealm(console.base() + "/console/sso/callback", "marketing");
        }
        keycloak.addUser(username, email, groups);
    }

    private void signOn(String button, String username) {
        browser.follow(button);
        browser.type("#username", username);
        browser.enter("#password", Keycloak.PASSWORD);
    }

    private void disable(ConsoleAccount user) {
        browser.open("/console/admin/users?q=" + user.username());
        browser.click("td [data-open]");
        browser.click("dialog[open] [name=disabled]");
        browser.follow("dialog[open] .primary");
    }

    private String workspace() {
        return browser.text(".workspaces summary");
    }

    private String username() {
        return browser.find("body.app").getDomAttribute("data-username");
    }

    private void setEmail(ConsoleAccount user, String email) {
        assertThat(Tab.signedIn(stack, user)
                        .submit("/console/account/email", "email", email, "currentPassword", user.password()))
                .contains(email);
    }

    private Response signInByApi(ConsoleAccount user, String otp) {
        return console.post(
                "/api/v1/sign-in", Map.of("username", user.username(), "password", user.password(), "otp", otp));
    }

    /** The last of exactly so many mails. */
    private MimeMessage awaitMail(String to, int count) {
        return await().atMost(Duration.ofMinutes(1))
                .until(() -> List.of(smtp.getReceivedMessagesForDomain(to)), mails -> mails.size() == count)
                .get(count - 1);
    }

    private static ServerSetup onLoopback() {
        ServerSetup setup = new ServerSetup(Ports.free(), Ports.LOOPBACK, ServerSetup.PROTOCOL_SMTP);
        setup.setServerStartupTimeout(60_000);
        return setup;
    }

    private static String linkIn(MimeMessage mail) throws Exception {
        return mail.getContent()
                .toString()
                .lines()
                .filter(line -> line.startsWith("http"))
                .findFirst()
                .orElseThrow();
    }

    /** What an authenticator app shows for the key on the page, now or some steps ahead. */
    private static String totp(String key, int steps) throws GeneralSecurityException {
        BigInteger bits = BigInteger.ONE;
        for (char letter : key.replace(" ", "").toCharArray()) {
            bits = bits.shiftLeft(5).add(BigInteger.valueOf("ABCDEFGHIJKLMNOPQRSTUVWXYZ234567".indexOf(letter)));
        }
        Mac mac = Mac.getInstance("HmacSHA1");
        mac.init(new SecretKeySpec(bits.toByteArray(), 1, 20, "HmacSHA1"));
        byte[] hash = mac.doFinal(ByteBuffer.allocate(8)
                .putLong(Instant.now().getEpochSecond() / 30 + steps)
                .array());
        return "%06d".formatted((ByteBuffer.wrap(hash).getInt(hash[19] & 15) & 0x7fffffff) % 1_000_000);
    }
}
