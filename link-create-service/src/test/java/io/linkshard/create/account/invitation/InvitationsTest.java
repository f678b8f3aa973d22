package io.linkshard.create.account.invitation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.linkshard.create.TestDatabase;
import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.account.SignIn;
import io.linkshard.create.account.TestAccount;
import io.linkshard.create.account.user.SignIns;
import io.linkshard.create.account.user.Users;
import io.linkshard.create.account.workspace.Members;
import io.linkshard.create.account.workspace.Membership;
import io.linkshard.create.account.workspace.Workspaces;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.web.Client;
import io.linkshard.create.platform.web.Keyset;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class InvitationsTest {
    private static final String ENDED = "This link has been used, has expired or was revoked. Ask for a new one.";

    private final Invitations invitations = TestDatabase.bean(Invitations.class);
    private final SignIns signIns = TestDatabase.bean(SignIns.class);
    private final Members members = TestDatabase.bean(Members.class);
    private final TestAccount ann = TestAccount.create();
    private final Client client = TestAccount.newClient();

    @Test
    void aNewcomerHasOnlyTheTeamsWorkspaceAndATakenNameCostsNoLink() {
        String token = invite(Role.VIEWER);
        assertThatThrownBy(() -> register(token, ann.username())).hasMessageEndingWith("is taken.");

        Caller newcomer = signIns.landing(register(token, "new" + TestDatabase.newId()), client)
                .orElseThrow();

        assertThat(TestDatabase.bean(Workspaces.class).memberships(newcomer))
                .extracting(Membership::workspaceId, Membership::role)
                .containsExactly(tuple(ann.workspaceId(), Role.VIEWER));
        assertThatThrownBy(() -> invitations.find(token, client)).hasMessage(ENDED);
    }

    @Test
    void somebodyWithAnAccountStartsInTheTeamsWorkspaceFromThenOn() {
        TestAccount bob = TestAccount.create();
        String token = invite(Role.EDITOR);
        invitations.accept(ann.caller(), token);
        assertThat(members.currentRole(ann.workspaceId(), ann.userId())).contains(Role.OWNER);

        invitations.accept(bob.caller(), token);

        assertThat(signIns.landing(new SignIn(bob.userId(), 1), client).map(Caller::workspaceId))
                .contains(ann.workspaceId());
    }

    @Test
    void ofSeveralWhoAcceptAtOnceOneJoinsAndNoOtherAccountIsMade() {
        String token = invite(Role.EDITOR);
        String prefix = "race" + TestDatabase.newId();
        List<CompletableFuture<String>> tries = IntStream.range(0, 4)
                .mapToObj(i -> CompletableFuture.supplyAsync(
                                () -> register(token, prefix + "-" + i), task -> new Thread(task).start())
                        .handle((user, failure) ->
                                failure == null ? "joined" : failure.getCause().getMessage()))
                .toList();

        assertThat(tries.stream().map(CompletableFuture::join))
                .containsExactlyInAnyOrder("joined", ENDED, ENDED, ENDED);
        assertThat(TestDatabase.bean(Users.class)
                        .list(TestAccount.ADMIN, prefix, false, Keyset.FIRST)
                        .items())
                .hasSize(1);
    }

    @Test
    void aLinkEndsWhenItExpiresIsRevokedOrItsSenderLeaves() {
        String expired = invite(Role.EDITOR);
        TestDatabase.jdbc().update("UPDATE invitation SET expires_at = 1 WHERE workspace_id = ?", ann.workspaceId());
        assertThatThrownBy(() -> invitations.find(expired, client)).hasMessage(ENDED);

        String revoked = invite(Role.EDITOR);
        invitations.revoke(ann.caller(), invitations.find(revoked, client).id());
        assertThatThrownBy(() -> invitations.find(revoked, client)).hasMessage(ENDED);

        String kept = invite(Role.OWNER);
        assertThat(invitations.list(ann.caller(), Keyset.FIRST).items()).hasSize(1);
        members.remove(TestAccount.create().join(ann, Role.OWNER), ann.username());
        assertThatThrownBy(() -> invitations.accept(ann.caller(), kept)).hasMessage(ENDED);
    }

    private String invite(Role role) {
        return invitations
                .create(ann.caller(), Input.of(new NewInvitation(role, null)), "", Locale.ENGLISH)
                .url()
                .substring(Invitations.PATH.length());
    }

    private SignIn register(String token, String username) {
        return invitations.acceptAsNewUser(
                token, Input.of(new InvitedUser(username, TestAccount.PASSWORD, null)), client);
    }
}
