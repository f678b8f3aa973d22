package io.linkshard.create.account.signon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.linkshard.create.TestDatabase;
import io.linkshard.create.account.Role;
import io.linkshard.create.account.TestAccount;
import io.linkshard.create.account.apikey.ApiKeyAuthenticator;
import io.linkshard.create.account.audit.AuditLog;
import io.linkshard.create.account.user.ExternalUsers;
import io.linkshard.create.account.user.SignIns;
import io.linkshard.create.account.user.UserPatch;
import io.linkshard.create.account.user.Users;
import io.linkshard.create.account.workspace.GroupMemberships;
import io.linkshard.create.account.workspace.Members;
import io.linkshard.create.account.workspace.NewMember;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.mysql.Transactions;
import io.linkshard.create.platform.web.Client;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SignOnsTest {
    private final Members members = TestDatabase.bean(Members.class);
    private final Users users = TestDatabase.bean(Users.class);
    private final TestAccount team = TestAccount.create();
    private final Client client = TestAccount.newClient();
    private final String subject = "subject" + TestDatabase.newId();
    private final SignOns signOns = signOns("https://id.example.com");

    @Test
    void onlyTheIssuerAndTheSubjectTellWhoSomebodyIs() {
        users.update(TestAccount.ADMIN, team.username(), Input.of(new UserPatch(null, null, null, "ann@example.com")));
        Identity identity = new Identity(subject, team.username(), "ann@example.com", List.of());

        long user = signOns.signIn(identity, client).userId();

        assertThat(users.nameOf(user)).contains(team.username() + "-2");
        assertThat(signOns.signIn(new Identity(subject, "renamed", "new@example.com", List.of()), client)
                        .userId())
                .isEqualTo(user);
        assertThat(List.of(
                        team.userId(),
                        user,
                        signOns("https://other.example.com")
                                .signIn(identity, client)
                                .userId(),
                        signOns.signIn(new Identity(subject + " ", "<李 雷>", "ann@example.com", List.of()), client)
                                .userId()))
                .doesNotHaveDuplicates();
    }

    @Test
    void anAddressMustBeVerifiedAndAtAnAllowedDomain() {
        assertThat(List.of(
                        Map.<String, Object>of("sub", subject, "email", "ann@example.com"),
                        Map.<String, Object>of("sub", subject, "email", "ann@example.com", "email_verified", false),
                        Map.<String, Object>of("sub", subject, "email", "ann@not-example.com", "email_verified", true),
                        Map.<String, Object>of(
                                "sub", subject, "email", "ann@example.com@other.org", "email_verified", true)))
                .allSatisfy(claims -> assertThatThrownBy(() -> signOns.signIn(Identity.of(claims, "groups"), client))
                        .hasMessageContaining("no verified e-mail address"));
    }

    @Test
    void groupsAreReadFromAListATextOrANestedClaim() {
        Map<String, Object> claims =
                Map.of("sub", "s", "https://example.com/role", "a", "realm", Map.of("roles", List.of("b", "c")));
        assertThat(Stream.of("https://example.com/role", "realm.roles", "groups")
                        .map(claim -> Identity.of(claims, claim).groups()))
                .containsExactly(List.of("a"), List.of("b", "c"), List.of());
    }

    @Test
    void aMembershipFollowsItsGroupsAndOneMadeByHandDoesNot() {
        long user = signIn("readers", "leads", "operators");
        assertThat(members.currentRole(team.workspaceId(), user)).contains(Role.OWNER);
        String username = users.nameOf(user).orElseThrow();
        assertThat(users.get(TestAccount.ADMIN, username).admin()).isTrue();

        TestAccount otherAdmin = TestAccount.create();
        users.update(TestAccount.ADMIN, otherAdmin.username(), Input.of(new UserPatch(null, true, null, null)));
        signIn("readers");
        assertThat(members.currentRole(team.workspaceId(), user)).contains(Role.VIEWER);
        assertThat(users.get(TestAccount.ADMIN, username).admin()).isFalse();

        signIn();
        assertThat(members.currentRole(team.workspaceId(), user)).isEmpty();

        members.add(team.caller(), Input.of(new NewMember(username, Role.EDITOR)));
        signIn();
        assertThat(members.currentRole(team.workspaceId(), user)).contains(Role.EDITOR);
    }

    @Test
    void theLastOwnerStaysWhateverTheirGroupsSay() {
        long user = signIn("leads");
        members.remove(team.caller(), team.username());

        signIn("readers");
        signIn();

        assertThat(members.currentRole(team.workspaceId(), user)).contains(Role.OWNER);
    }

    @Test
    void connectingTakesThePasswordAndReplacesIt() {
        long second = signIn();
        assertThatThrownBy(() -> signOns.connect(team.caller(), subject, "a guess"))
                .hasMessage("currentPassword is wrong");
        assertThat(signIn()).isEqualTo(second);

        signOns.connect(team.caller(), subject, TestAccount.PASSWORD);

        assertThat(signIn()).isEqualTo(team.userId());
        for (String password : List.of(TestAccount.PASSWORD, "")) {
            assertThatThrownBy(() -> TestDatabase.bean(SignIns.class).signIn(team.username(), password, "", client))
                    .hasMessage("The username or the password is wrong.");
        }
    }

    private long signIn(String... groups) {
        return signOns.signIn(new Identity(subject, subject, "someone@example.com", List.of(groups)), client)
                .userId();
    }

    private SignOns signOns(String issuer) {
        List<OidcSettings.GroupGrant> grants = List.of(
                new OidcSettings.GroupGrant("readers", team.workspaceId(), Role.VIEWER),
                new OidcSettings.GroupGrant("leads", team.workspaceId(), Role.OWNER),
                new OidcSettings.GroupGrant("leads", TestDatabase.newId(), Role.OWNER));
        return new SignOns(
                new OidcSettings(
                        issuer,
                        "id",
                        "secret",
                        List.of("openid"),
                        List.of("Example.com"),
                        "groups",
                        grants,
                        "operators",
                        Duration.ofDays(1)),
                TestDatabase.bean(IdentityStore.class),
                TestDatabase.bean(ExternalUsers.class),
                users,
                TestDatabase.bean(GroupMemberships.class),
                members,
                TestDatabase.bean(ApiKeyAuthenticator.class),
                TestDatabase.bean(Transactions.class),
                TestDatabase.bean(AuditLog.class));
    }
}
