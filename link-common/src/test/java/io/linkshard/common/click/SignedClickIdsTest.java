package io.linkshard.common.click;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HexFormat;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SignedClickIdsTest {
    private static final long TIME = 1_800_000_000_123L;

    private final SignedClickIds ids = new SignedClickIds(new byte[] {1, 2, 3});

    @Test
    void idsOfOneMillisecondBeginWithItAndDiffer() {
        assertThat(Stream.generate(() -> ids.next(7, TIME)).limit(1000))
                .allMatch(id -> id.length() == 32 && Long.parseLong(id.substring(0, 12), 16) == TIME)
                .doesNotHaveDuplicates();
    }

    @Test
    void anIdHoldsForItsWorkspaceAndInstallationAloneAndOnlyUnchanged() {
        byte[] id = HexFormat.of().parseHex(ids.next(7, TIME));

        assertThat(ids.isSigned(7, id)).isTrue();
        assertThat(ids.isSigned(8, id)).isFalse();
        assertThat(new SignedClickIds(new byte[] {4}).isSigned(7, id)).isFalse();
        for (int i = 0; i < id.length; i++) {
            byte[] changed = id.clone();
            changed[i] ^= 1;
            assertThat(ids.isSigned(7, changed)).isFalse();
        }
    }
}
