package io.linkshard.create.account.apikey;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.linkshard.create.TestDatabase;
import io.linkshard.create.account.Caller;
import io.linkshard.create.account.Role;
import io.linkshard.create.account.TestAccount;
import io.linkshard.create.platform.input.Input;
import io.linkshard.create.platform.web.Keyset;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class ApiKeysTest {
    private static final Instant EXPIRY = Instant.parse("2999-01-01T00:00:00Z");

    private final ApiKeys keys = TestDatabase.bean(ApiKeys.class);
    private final ApiKeyStore store = TestDatabase.bean(ApiKeyStore.class);
    private final TestAccount ann = TestAccount.create();

    @Test
    void aKeyCannotMakeOneThatOutlastsIt() {
        long id = create(ann.caller(), new NewKey("Brief", Role.OWNER, EXPIRY, null))
                .id();
        Caller brief = new Caller(ann.userId(), ann.workspaceId(), Role.OWNER, false, id, TestAccount.CLIENT);

        assertThatThrownBy(() -> create(brief, new NewKey("For ever", null, null, null)))
                .hasMessageStartingWith("expiresAt must be given and no later than");
        assertThat(create(brief, new NewKey("As long", null, EXPIRY, null)).expiresAt())
                .isEqualTo(EXPIRY);
    }

    @Test
    void aMemberManagesOnlyTheirOwnKeysAndNoneAboveTheirRole() {
        Caller viewer = TestAccount.create().join(ann, Role.VIEWER);
        ApiKey own = create(viewer, new NewKey("Own", null, null, null));
        ApiKey anns = create(ann.caller(), new NewKey("Ann's", null, null, null));

        assertThat(own.role()).isEqualTo(Role.VIEWER);
        assertThat(keys.list(viewer, Keyset.FIRST).items())
                .extracting(ApiKey::id)
                .containsExactly(own.id());
        assertThatThrownBy(() -> keys.revoke(viewer, anns.id())).hasMessage("There is no such key.");
        assertThatThrownBy(() -> create(viewer, new NewKey("More", Role.EDITOR, null, null)))
                .hasMessage("role must not be higher than your own");
    }

    @Test
    void revokedAndExpiredKeysDoNotCountAgainstTheLimit() {
        create(ann.caller(), new NewKey("Brief", null, EXPIRY, null));
        keys.revoke(
                ann.caller(),
                create(ann.caller(), new NewKey("Revoked", null, null, null)).id());

        assertThat(store.lockAndCountWorking(ann.workspaceId(), ann.userId(), EXPIRY.minusMillis(1)))
                .isEqualTo(2);
        assertThat(store.lockAndCountWorking(ann.workspaceId(), ann.userId(), EXPIRY))
                .isOne();
    }

    @Test
    void onlyANewSecretBringsARevokedKeyBack() {
        ApiKey key = create(ann.caller(), new NewKey("Lost", null, null, null));
        keys.revoke(ann.caller(), key.id());
        String secret = ApiKeySecrets.generate();

        store.replaceSecret(key.id(), key.apiKey());
        assertThat(store.find(key.id())).isEmpty();
        store.replaceSecret(key.id(), secret);
        assertThat(store.findByHash(ApiKeySecrets.hash(secret)))
                .map(StoredKey::id)
                .contains(key.id());
    }

    private ApiKey create(Caller caller, NewKey request) {
        return keys.create(caller, Input.of(request));
    }
}
