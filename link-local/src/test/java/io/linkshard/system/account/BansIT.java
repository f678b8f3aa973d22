package io.linkshard.system.account;

import static io.linkshard.system.account.ApiAnswers.awaitStatus;
import static io.linkshard.system.account.ApiAnswers.faultyFields;
import static io.linkshard.system.account.ApiAnswers.listed;
import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.system.Http;
import io.linkshard.system.TestStack;
import io.linkshard.system.UsesShared;
import java.util.Map;
import org.junit.jupiter.api.Test;

@UsesShared
class BansIT {
    private static final String BANS = "/api/v1/admin/bans";

    private final TestStack stack = TestStack.shared();
    private final Http admin = stack.api();
    private final Http visitor = stack.visitor();
    private final ApiAccount ann = ApiAccount.create(stack);

    @Test
    void aBannedLinkStaysBannedWhateverItsOwnerDoes() {
        String code = ann.api()
                .shorten(
                        "https://example.com/bait",
                        "code",
                        ApiAccount.unique("奖"),
                        "fallbackUrl",
                        "https://example.com/too");
        visitor.get("/" + code).expect(302);
        admin.post(BANS + "/links", Map.of("link", stack.baseUrl() + "/" + Http.encode(code), "reason", "Phishing"))
                .expect(201);
        awaitStatus(visitor, "/" + code, 410);
        assertThat(listed(admin, BANS + "/links", "code")).contains(code);

        ann.api().patch("/api/v1/links/" + code, Map.of("enabled", true, "url", "https://example.com/other"));
        assertThat(ann.api().link(code).path("status").asString()).isEqualTo("banned");

        admin.delete(BANS + "/links/" + code).expect(204);
        awaitStatus(visitor, "/" + code, 302);
        assertThat(listed(admin, BANS + "/links", "code")).doesNotContain(code);
        admin.delete(BANS + "/links/" + code).expect(404);
    }

    @Test
    void blockingAHostEndsItsLinksAndThoseOfItsSubdomains() {
        String host = ApiAccount.unique("bad") + ".example";
        String code = ann.api().shorten("https://www." + host + "/page");
        String lookalike = ann.api().shorten("https://not" + host + "/page");
        visitor.get("/" + code).expect(302);

        admin.post("/api/v1/admin/blocked-hosts", Map.of("host", "HTTPS://" + host + "./reported?x"))
                .expect(201);
        assertThat(listed(admin, "/api/v1/admin/blocked-hosts", "host")).contains(host);
        awaitStatus(visitor, "/" + code, 410);
        visitor.get("/" + lookalike).expect(302);
        assertThat(ann.api().link(code).path("status").asString()).isEqualTo("banned");
        assertThat(faultyFields(
                        ann.api().post("/api/v1/links", Map.of("url", "https://fine.example@a.b." + host + ":8443/"))))
                .containsExactly("url");
        assertThat(faultyFields(ann.api().patch("/api/v1/links/" + lookalike, Map.of("fallbackUrl", host))))
                .containsExactly("fallbackUrl");

        admin.delete("/api/v1/admin/blocked-hosts/" + host).expect(204);
        awaitStatus(visitor, "/" + code, 302);
    }

    @Test
    void aBannedUserLosesKeysSignInAndLinksButTheirColleaguesDoNot() {
        ApiAccount bob = ApiAccount.create(stack);
        Http bobThere = bob.join(ann, "editor");
        String his = bobThere.shorten("https://example.com/his");
        String hers = ann.api().shorten("https://example.com/hers");
        visitor.get("/" + his).expect(302);

        admin.post(BANS + "/users", Map.of("username", bob.username(), "reason", "Spam"))
                .expect(201);
        assertThat(listed(admin, BANS + "/users", "username"))
                .contains(bob.username())
                .doesNotContain(ann.username());
        bobThere.get("/api/v1/me").expect(401);
        bob.signIn(ApiAccount.PASSWORD).expect(403);
        awaitStatus(visitor, "/" + his, 410);
        visitor.get("/" + hers).expect(302);

        admin.delete(BANS + "/users/" + bob.username()).expect(204);
        awaitStatus(visitor, "/" + his, 302);
        bobThere.get("/api/v1/me").expect(200);
    }

    @Test
    void anAdministratorCannotBeBanned() {
        admin.post(BANS + "/users", Map.of("username", "admin")).expect(409);
    }
}
