package io.linkshard.create.account.user;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.linkshard.create.TestDatabase;
import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.account.SignIn;
import io.linkshard.create.account.TestAccount;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.problem.ApiException;
import io.linkshard.create.platform.problem.Problem;
import io.linkshard.create.platform.web.Keyset;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class UsersTest {
    private final Users users = TestDatabase.bean(Users.class);
    private final SignIns signIns = TestDatabase.bean(SignIns.class);
    private final TestAccount ann = TestAccount.create();

    @Test
    void badNamesAndPasswordsAreNamed() {
        assertThatThrownBy(() -> users.create(TestAccount.ADMIN, Input.of(new NewUser("a b", "short", null))))
                .isInstanceOfSatisfying(
                        ApiException.class,
                        refusal -> assertThat(refusal.errors())
                                .extracting(Problem.FieldError::field)
                                .containsExactly("username", "password"));
        assertThatThrownBy(() -> users.create(TestAccount.ADMIN, Input.of(new NewUser("ab", "密".repeat(25), null))))
                .hasMessageContaining("72 bytes");
    }

    @Test
    void anUpdateChangesOnlyWhatIsGiven() {
        SignIn signIn = new SignIn(ann.userId(), 1);

        assertThat(update(new UserPatch(null, true, null, null)).admin()).isTrue();
        assertThat(signIns.caller(signIn, null, TestAccount.CLIENT)).isPresent();
        assertThat(update(new UserPatch("a second password", null, null, null)).admin())
                .isTrue();
        assertThat(signIns.caller(signIn, null, TestAccount.CLIENT)).isEmpty();
        assertThat(update(new UserPatch(null, false, null, null)).admin()).isFalse();
    }

    @Test
    void aRefusedUpdateChangesNothing() {
        TestDatabase.jdbc().update("UPDATE app_user SET banned = TRUE WHERE id = ?", ann.userId());

        assertThatThrownBy(() -> update(new UserPatch("a second password", true, null, null)))
                .hasMessage("A banned user cannot be an administrator.");

        assertThat(TestDatabase.bean(UserStore.class).find(ann.userId()).orElseThrow().passwordVersion)
                .isOne();
    }

    @Test
    void aPasswordIsNotReplacedOnceItHasChanged() {
        assertThat(users.setPassword(ann.userId(), 1L, "a second password")).isTrue();
        assertThat(users.setPassword(ann.userId(), 1L, "a third password")).isFalse();
    }

    @Test
    void usersAreListedByTheStartOfTheirNameAndByBan() {
        String q = ann.username().toUpperCase(Locale.ROOT);

        assertThat(users.list(TestAccount.ADMIN, q, false, Keyset.FIRST).items())
                .extracting(User::id)
                .containsExactly(ann.userId());
        assertThat(users.list(TestAccount.ADMIN, q, true, Keyset.FIRST).items()).isEmpty();
        assertThat(users.list(TestAccount.ADMIN, "_", false, Keyset.FIRST).items())
                .isEmpty();
    }

    @Test
    void beingAddedToAnOlderWorkspaceDoesNotChangeWhereASignInStarts() {
        TestAccount bob = TestAccount.create();
        Caller there = bob.join(ann, Role.EDITOR);
        SignIn signIn = new SignIn(bob.userId(), 1);

        assertThat(signIns.caller(signIn, null, TestAccount.CLIENT)).contains(bob.caller());
        assertThat(signIns.caller(signIn, ann.workspaceId(), TestAccount.CLIENT))
                .contains(there);
    }

    private User update(UserPatch patch) {
        return users.update(TestAccount.ADMIN, ann.username(), Input.of(patch));
    }
}
