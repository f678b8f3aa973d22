package io.linkshard.create.link.idempotency;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.create.TestDatabase;
import io.linkshard.create.link.RequestId;
import io.linkshard.create.platform.mysql.Digests;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;

class IdempotencyStoreTest {
    private static final byte[] KEY = Digests.sha256(new byte[] {1});
    private static final byte[] BODY = Digests.sha256(new byte[] {2});

    private final IdempotencyStore store = TestDatabase.bean(IdempotencyStore.class);
    private final long workspace = TestDatabase.newId();

    @Test
    void theFirstPlanAndTheFirstAnswerStay() {
        assertThat(insert(workspace, 5, Instant.now())).isTrue();
        assertThat(insert(workspace, 9, Instant.now())).isFalse();
        assertThat(store.setAnswer(workspace, KEY, new byte[] {7})).isTrue();
        assertThat(store.setAnswer(workspace, KEY, new byte[] {8})).isFalse();

        IdempotencyStore.StoredRequest stored = store.find(workspace, KEY).orElseThrow();
        assertThat(stored.plan().poolNumbers()).isEqualTo(Map.of(6, 5L));
        assertThat(stored.bodyDigest()).isEqualTo(BODY);
        assertThat(stored.answer()).containsExactly(7);
    }

    @Test
    void onlyOldKeysAreDeleted() {
        long other = TestDatabase.newId();
        insert(workspace, 5, Instant.ofEpochSecond(1));
        insert(other, 5, Instant.ofEpochSecond(2));

        assertThat(store.deleteOlderThan(Instant.ofEpochSecond(2), 500)).isOne();

        assertThat(store.find(workspace, KEY)).isEmpty();
        assertThat(store.find(other, KEY)).isPresent();
    }

    private boolean insert(long workspaceId, long poolNumber, Instant now) {
        return store.insert(
                workspaceId, KEY, BODY, new IdempotencyStore.CodePlan(RequestId.random(), Map.of(6, poolNumber)), now);
    }
}
