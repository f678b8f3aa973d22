package io.linkshard.create.admin.abuse;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.TestDatabase;
import io.linkshard.create.platform.web.Keyset;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class LinkBanStoreTest {
    private final LinkBanStore store = TestDatabase.bean(LinkBanStore.class);
    private final LinkKey key = LinkKey.of(0, "促销A" + TestDatabase.newId());

    @Test
    void aSecondBanChangesOnlyTheReason() {
        LinkBanRow first = store.put(key, "Spam", Instant.ofEpochSecond(1));
        LinkBanRow second = store.put(key, null, Instant.ofEpochSecond(2));

        assertThat(first.reason).isEqualTo("Spam");
        assertThat(second.reason).isNull();
        assertThat(second).usingRecursiveComparison().ignoringFields("reason").isEqualTo(first);
    }

    @Test
    void aBanIsListedUntilItsExactCodeIsRemoved() {
        store.put(key, null, Instant.now());

        assertThat(store.remove(LinkKey.of(0, key.code().value().replace('A', 'a'))))
                .isFalse();
        assertThat(store.list(Keyset.FIRST)).extracting(LinkBanRow::key).contains(key);
        assertThat(store.remove(key)).isTrue();
        assertThat(store.list(Keyset.FIRST)).extracting(LinkBanRow::key).doesNotContain(key);
    }
}
