package io.linkshard.create.account.user;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.linkshard.create.TestDatabase;
import io.linkshard.create.account.SignIn;
import io.linkshard.create.account.TestAccount;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.web.Client;
import java.util.List;
import org.junit.jupiter.api.Test;

class PasswordResetsTest {
    private static final String ENDED = "This link has been used, has expired or was revoked. Ask for a new one.";

    private final PasswordResets resets = TestDatabase.bean(PasswordResets.class);
    private final Users users = TestDatabase.bean(Users.class);
    private final TestAccount ann = TestAccount.create();
    private final Client client = TestAccount.newClient();

    @Test
    void aLinkOutlastsALookAndARefusedPasswordAndThenEndsWithAllOthers() {
        String token = newToken();
        String other = newToken();
        assertThat(resets.usernameOf(token, client)).isEqualTo(ann.username());
        assertThatThrownBy(() -> complete(token, "short")).hasMessageContaining("at least 8");

        complete(token, "a second password");

        assertThat(TestDatabase.bean(SignIns.class).signIn(ann.username(), "a second password", "", client))
                .isEqualTo(new SignIn(ann.userId(), 2));
        assertThatThrownBy(() -> complete(token, "a third password")).hasMessage(ENDED);
        assertThatThrownBy(() -> complete(other, "a third password")).hasMessage(ENDED);
    }

    @Test
    void aLinkEndsWithItsTimeANewAddressOrTheUser() {
        String expired = newToken();
        TestDatabase.jdbc().update("UPDATE password_reset SET expires_at = 1 WHERE user_id = ?", ann.userId());
        assertThatThrownBy(() -> resets.usernameOf(expired, client)).hasMessage(ENDED);

        for (UserPatch patch :
                List.of(new UserPatch(null, null, null, "new@example.com"), new UserPatch(null, null, true, null))) {
            String token = newToken();
            users.update(TestAccount.ADMIN, ann.username(), Input.of(patch));
            assertThatThrownBy(() -> resets.usernameOf(token, client)).hasMessage(ENDED);
        }
    }

    private String newToken() {
        return resets.create(TestAccount.ADMIN, ann.username(), "").url().substring(PasswordResets.PATH.length());
    }

    private void complete(String token, String password) {
        resets.complete(token, Input.of(new NewPassword(password)), client);
    }
}
