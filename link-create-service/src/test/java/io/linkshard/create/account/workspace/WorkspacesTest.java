package io.linkshard.create.account.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.linkshard.create.TestDatabase;
import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.account.TestAccount;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.web.Keyset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class WorkspacesTest {
    private final Workspaces workspaces = TestDatabase.bean(Workspaces.class);
    private final Members members = TestDatabase.bean(Members.class);
    private final TestAccount ann = TestAccount.create();

    @Test
    void aQuotaIsKeptWhenAbsentAndClearedByNull() {
        update(new WorkspacePatch(null, 7L), null);

        assertThat(update(new WorkspacePatch("New", null), null).linkQuota()).isEqualTo(7);
        Workspace cleared = workspaces.update(
                TestAccount.ADMIN,
                ann.workspaceId(),
                Input.ofText(Map.of("linkQuota", ""), WorkspacePatch.class),
                null);
        assertThat(cleared.linkQuota()).isNull();
        assertThat(cleared.name()).isEqualTo("New");
    }

    @Test
    void anUpdateWithANewOwnerSavesAllOrNothing() {
        Workspace before = workspaces.current(ann.caller());
        WorkspacePatch patch = new WorkspacePatch("New", 7L);

        assertThatThrownBy(() -> update(patch, "nobody")).hasMessage("username is not the name of a user");
        assertThatThrownBy(() -> update(patch, ann.username())).hasMessageEndingWith("is a member already.");
        assertThat(workspaces.current(ann.caller())).isEqualTo(before);

        TestAccount bob = TestAccount.create();
        assertThat(update(patch, bob.username()).name()).isEqualTo("New");
        assertThat(members.currentRole(ann.workspaceId(), bob.userId())).contains(Role.OWNER);
    }

    @Test
    void aWorkspaceKeepsAnOwnerEvenWhenTwoStepDownAtOnce() {
        assertThatThrownBy(() -> members.remove(ann.caller(), ann.username()))
                .hasMessageStartingWith("A workspace needs an owner.");
        TestAccount bob = TestAccount.create();
        Caller bobThere = bob.join(ann, Role.OWNER);

        var first = CompletableFuture.supplyAsync(() -> stepDown(ann.caller(), ann.username()));
        int second = stepDown(bobThere, bob.username());

        assertThat(List.of(first.join(), second)).containsExactlyInAnyOrder(200, 409);
    }

    @Test
    void whoLosesTheirLastWorkspaceGetsANewOne() {
        members.remove(TestAccount.create().join(ann, Role.OWNER), ann.username());

        assertThat(workspaces.memberships(ann.caller())).singleElement().satisfies(membership -> {
            assertThat(membership.workspaceId()).isNotEqualTo(ann.workspaceId());
            assertThat(membership.role()).isEqualTo(Role.OWNER);
        });
        assertThat(members.currentRole(ann.workspaceId(), ann.userId())).isEmpty();
    }

    @Test
    void aBannedMemberHasNoRole() {
        TestDatabase.jdbc().update("UPDATE app_user SET banned = TRUE WHERE id = ?", ann.userId());

        assertThat(members.currentRole(ann.workspaceId(), ann.userId())).isEmpty();
    }

    @Test
    void workspacesAreListedByTheStartOfTheirName() {
        assertThat(workspaces
                        .list(TestAccount.ADMIN, ann.username(), Keyset.FIRST)
                        .items())
                .extracting(Workspace::id)
                .containsExactly(ann.workspaceId());
    }

    private Workspace update(WorkspacePatch patch, String newOwner) {
        return workspaces.update(TestAccount.ADMIN, ann.workspaceId(), Input.of(patch), newOwner);
    }

    private int stepDown(Caller caller, String username) {
        try {
            members.update(caller, username, Input.of(new MemberRole(Role.EDITOR)));
            return 200;
        } catch (ApiException e) {
            return e.type().status();
        }
    }

    @Test
    void anAdministratorNamesAWorkspaceAndAddsItsIdOnlyIfOthersShareTheName() {
        long id = ann.workspaceId();
        assertThat(List.of(ann.username(), ann.username() + " #" + id, "#" + id, " " + id))
                .allSatisfy(typed ->
                        assertThat(workspaces.resolve(TestAccount.ADMIN, typed)).isEqualTo(id));
        assertThatThrownBy(() -> workspaces.resolve(TestAccount.ADMIN, "Another #" + id))
                .hasMessage("workspace is not the name of a workspace");

        workspaces.create(TestAccount.ADMIN, Input.of(new NewWorkspace(ann.username(), ann.username())));

        assertThatThrownBy(() -> workspaces.resolve(TestAccount.ADMIN, ann.username()))
                .hasMessageContaining("several");
        assertThat(workspaces.resolve(TestAccount.ADMIN, ann.username() + " #" + id))
                .isEqualTo(id);
    }
}
