package io.linkshard.system.account;

import static io.linkshard.system.account.ApiAnswers.awaitStatus;
import static io.linkshard.system.account.ApiAnswers.faultyFields;
import static io.linkshard.system.account.ApiAnswers.inParallel;
import static io.linkshard.system.account.ApiAnswers.listed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.system.Http;
import io.linkshard.system.TestStack;
import io.linkshard.system.UsesShared;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

@UsesShared
class AccountsIT {
    private static final String ME = "/api/v1/me";
    private static final String USERS = "/api/v1/admin/users";

    private final TestStack stack = TestStack.shared();
    private final Http admin = stack.api();
    private final ApiAccount ann = ApiAccount.create(stack);

    @Test
    void aNewUserOwnsAWorkspaceAndNoSecretIsStoredAsItIs() {
        JsonNode me = ann.api().get(ME).expect(200).json();
        assertThat(me.path("username").asString()).isEqualTo(ann.username());
        assertThat(me.path("role").asString()).isEqualTo("owner");
        assertThat(me.path("admin").asBoolean()).isFalse();

        String secret = ann.newKey().path("apiKey").asString();
        assertThat(ann.api().get("/api/v1/keys").expect(200).text())
                .contains(secret.substring(0, 10))
                .doesNotContain(secret);
        assertThat(stack.sql()
                        .rows("SELECT * FROM api_key WHERE workspace_id = ?", ann.workspaceId())
                        .toString())
                .doesNotContain(secret);
        assertThat(stack.sql()
                        .rows("SELECT password_hash FROM app_user WHERE username = ?", ann.username())
                        .toString())
                .contains("{bcrypt}");
        ann.api().key(null).header("X-Api-Key", secret).get(ME).expect(200);
        assertThat(listed(admin, USERS + "?q=" + ann.username(), "username")).containsExactly(ann.username());
        assertThat(listed(admin, USERS + "?q=%25", "username")).isEmpty();
    }

    @Test
    void aUsernameIsTakenWhateverItsCaseAndOnlyOneOfARaceGetsIt() {
        String name = ApiAccount.unique("Zoë李");
        List<Integer> statuses = inParallel(
                4,
                i -> admin.post(
                                USERS,
                                Map.of(
                                        "username",
                                        i % 2 == 0 ? name : name.toUpperCase(Locale.ROOT),
                                        "password",
                                        ApiAccount.PASSWORD))
                        .status());
        assertThat(statuses).containsExactlyInAnyOrder(201, 409, 409, 409);
        assertThat(stack.sql().number("SELECT COUNT(*) FROM workspace WHERE name = ?", name))
                .isOne();
        admin.get(USERS + "/" + Http.encode(name)).expect(200);
    }

    @Test
    void registrationIsClosedByDefault() {
        admin.key(null)
                .post("/api/v1/register", Map.of("username", ApiAccount.unique("u"), "password", ApiAccount.PASSWORD))
                .expect(403);
    }

    @Test
    void aPasswordIsChangedByItsUserOrAnAdministrator() {
        assertThat(faultyFields(ann.api()
                        .post(
                                ME + "/password",
                                Map.of("currentPassword", "not this one", "newPassword", "second password"))))
                .containsExactly("currentPassword");
        ann.api()
                .post(
                        ME + "/password",
                        Map.of("currentPassword", ApiAccount.PASSWORD, "newPassword", "second password"))
                .expect(204);
        ann.signIn(ApiAccount.PASSWORD).expect(401);
        ann.signIn("second password").expect(201);

        admin.patch(USERS + "/" + ann.username(), Map.of("password", "third password"))
                .expect(200);
        ann.signIn("second password").expect(401);
        ann.signIn("third password").expect(201);
    }

    @Test
    void aNewPasswordEndsSignInsAndNoOtherKey() {
        Http signedIn = ann.using(ann.signIn(ApiAccount.PASSWORD).expect(201).json());
        signedIn.get(ME).expect(200);

        ann.api()
                .post(
                        ME + "/password",
                        Map.of("currentPassword", ApiAccount.PASSWORD, "newPassword", "second password"))
                .expect(204);

        signedIn.get(ME).expect(401);
        ann.api().get(ME).expect(200);
    }

    @Test
    void aKeyEndsWhenItIsRevokedOrExpires() {
        JsonNode revoked = ann.newKey();
        ann.using(revoked).get(ME).expect(200);
        ann.api().delete("/api/v1/keys/" + revoked.path("id").asLong()).expect(204);
        ann.using(revoked).get(ME).expect(401);

        Instant expiry = Instant.now().plusSeconds(3).truncatedTo(ChronoUnit.MILLIS);
        awaitStatus(ann.using(ann.newKey("name", "Brief", "expiresAt", expiry.toString())), ME, 401);
        assertThat(Instant.now()).isAfterOrEqualTo(expiry);
        assertThat(listed(ann.api(), "/api/v1/keys", "name")).containsExactly("First key", "Brief");
    }

    @Test
    void aKeyNeverOutranksOrOutlivesItsMembership() {
        ApiAccount bob = ApiAccount.create(stack);
        Http bobThere = bob.join(ann, "editor");
        String code = bobThere.shorten("https://example.com/" + bob.username());
        String member = "/api/v1/members/" + bob.username();
        assertThat(listed(bobThere, "/api/v1/members", "role")).containsExactly("owner", "editor");

        ann.api().patch(member, Map.of("role", "viewer")).expect(200);
        bobThere.post("/api/v1/links", Map.of("url", "https://example.com/")).expect(403);
        ann.api().patch(member, Map.of("role", "owner")).expect(200);
        assertThat(bobThere.get(ME).json().path("role").asString()).isEqualTo("editor");

        ann.api().delete(member).expect(204);
        bobThere.get(ME).expect(401);
        ann.api().post("/api/v1/members", Map.of("username", bob.username())).expect(201);
        bobThere.get(ME).expect(401);
        ann.api().link(code);
        bob.api().get(ME).expect(200);
    }

    @Test
    void onlyAnAdministratorsOwnerKeyAdministers() {
        admin.patch(USERS + "/" + ann.username(), Map.of("admin", true)).expect(200);
        ann.api().get(USERS).expect(200);
        ann.using(ann.newKey("role", "editor")).get(USERS).expect(403);
        ann.using(ann.newKey("role", "viewer")).get(USERS).expect(403);
        ann.api().patch(USERS + "/" + ann.username(), Map.of("admin", false)).expect(200);
        ann.api().get(USERS).expect(403);
    }

    @Test
    void anAdministratorMakesFurtherWorkspacesAndRunsJobs() {
        String name = ApiAccount.unique("Team 🚀 ");
        long id = admin.post("/api/v1/admin/workspaces", Map.of("name", name, "owner", ann.username()))
                .expect(201)
                .json()
                .path("id")
                .asLong();
        Http there = ann.using(admin.key(null)
                .post(
                        "/api/v1/sign-in",
                        Map.of("username", ann.username(), "password", ApiAccount.PASSWORD, "workspaceId", id))
                .expect(201)
                .json());
        assertThat(there.get("/api/v1/workspace").json().path("name").asString())
                .isEqualTo(name);

        assertThat(listed(admin, "/api/v1/admin/jobs", "name")).contains("grant-sweep");
        Instant asked = Instant.now();
        admin.post("/api/v1/admin/jobs/grant-sweep/run", null).expect(202);
        await().atMost(ApiAnswers.TIMEOUT)
                .until(() -> stack.sql()
                                .number(
                                        "SELECT COUNT(*) FROM job_run WHERE name = 'grant-sweep' AND requested_at IS NULL AND succeeded_at >= ?",
                                        asked.toEpochMilli())
                        == 1);
    }
}
