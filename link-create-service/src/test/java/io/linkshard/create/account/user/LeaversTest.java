package io.linkshard.create.account.user;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.linkshard.create.TestDatabase;
import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.account.SignIn;
import io.linkshard.create.account.TestAccount;
import io.linkshard.create.account.apikey.ApiKeyAuthenticator;
import io.linkshard.create.account.apikey.ApiKeys;
import io.linkshard.create.account.apikey.NewKey;
import io.linkshard.create.account.workspace.EditorCheck;
import io.linkshard.create.account.workspace.Member;
import io.linkshard.create.account.workspace.Members;
import io.linkshard.create.account.workspace.NewMember;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.web.Client;
import io.linkshard.create.platform.web.Keyset;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LeaversTest {
    private final Users users = TestDatabase.bean(Users.class);
    private final SignIns signIns = TestDatabase.bean(SignIns.class);
    private final Members members = TestDatabase.bean(Members.class);
    private final TestAccount ann = TestAccount.create();
    private final Client client = TestAccount.newClient();

    @Test
    void disablingStopsSignInsKeysAndJobsAndEnablingBringsBackAllButSessions() {
        ApiKeyAuthenticator keys = TestDatabase.bean(ApiKeyAuthenticator.class);
        String key = TestDatabase.bean(ApiKeys.class)
                .create(ann.caller(), Input.ofText(Map.of("name", "CRM"), NewKey.class))
                .apiKey();
        SignIn session = signIn();
        assertThat(keys.authenticate(key, client)).isPresent();

        assertThat(setDisabled(ann, true).disabled()).isTrue();

        assertThat(keys.authenticate(key, client)).isEmpty();
        assertThat(signIns.caller(session, null, client)).isEmpty();
        assertThatThrownBy(this::signIn).hasMessage("An administrator has disabled this account.");
        assertThatThrownBy(() -> TestDatabase.bean(EditorCheck.class).require(ann.workspaceId(), ann.userId()))
                .isInstanceOf(ApiException.class);

        setDisabled(ann, false);

        assertThat(keys.authenticate(key, client)).isPresent();
        assertThat(signIns.caller(session, null, client)).isEmpty();
        assertThat(signIns.caller(signIn(), null, client)).isPresent();
    }

    @Test
    void aTeamsOnlyOwnerCanBeDisabledOnceAnAdministratorHasPromotedAMember() {
        TestAccount bob = TestAccount.create();
        bob.join(ann, Role.EDITOR);
        assertThatThrownBy(() -> setDisabled(ann, true))
                .hasMessageContaining("only owner of " + ann.username() + " #" + ann.workspaceId());
        assertThat(users.get(TestAccount.ADMIN, ann.username()).disabled()).isFalse();

        members.addTo(TestAccount.ADMIN, ann.workspaceId(), Input.of(new NewMember(bob.username(), Role.OWNER)));
        setDisabled(ann, true);

        Caller bobThere = new Caller(bob.userId(), ann.workspaceId(), Role.OWNER, false, null, client);
        assertThatThrownBy(() -> members.remove(bobThere, bob.username()))
                .hasMessageStartingWith("A workspace needs an owner.");
        assertThat(members.list(bobThere, Keyset.FIRST).items())
                .extracting(Member::role, Member::disabled)
                .containsExactly(tuple(Role.OWNER, true), tuple(Role.OWNER, false));
        assertThat(TestDatabase.jdbc()
                        .queryForList(
                                "SELECT action_name FROM audit_entry WHERE target IN (?, ?) AND action_name NOT LIKE '%created' ORDER BY id",
                                String.class, ann.username(), bob.username()))
                .containsExactly("member.added", "member.role_changed", "user.disabled");
    }

    private SignIn signIn() {
        return signIns.signIn(ann.username(), TestAccount.PASSWORD, "", client);
    }

    private User setDisabled(TestAccount user, boolean disabled) {
        return users.update(TestAccount.ADMIN, user.username(), Input.of(new UserPatch(null, null, disabled, null)));
    }
}
