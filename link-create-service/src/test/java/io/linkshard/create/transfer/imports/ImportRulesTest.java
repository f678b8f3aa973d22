package io.linkshard.create.transfer.imports;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.create.link.LinkOptions;
import java.net.URL;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ImportRulesTest {
    private static final String URL = "https://example.com/once";
    private static final LinkOptions OPEN = new LinkOptions.Draft().build().with(draft -> draft.url = URL);

    @Test
    void anOpenLinkDoesNotPassForAProtectedOneOfTheSameCode() {
        LinkOptions limited = OPEN.with(draft -> draft.maxClicks = 1L);
        LinkOptions locked = OPEN.with(draft -> draft.passwordHash = "hash");

        assertThat(ImportRules.canStandFor(OPEN, OPEN.with(draft -> draft.tags = List.of("again"))))
                .isTrue();
        assertThat(ImportRules.canStandFor(limited, OPEN)).isTrue();
        assertThat(ImportRules.canStandFor(locked, locked)).isTrue();
        assertThat(ImportRules.canStandFor(OPEN, limited)).isFalse();
        assertThat(ImportRules.canStandFor(OPEN.with(draft -> draft.maxClicks = 2L), limited))
                .isFalse();
        assertThat(ImportRules.canStandFor(OPEN, locked)).isFalse();
        assertThat(ImportRules.canStandFor(OPEN, OPEN.with(draft -> draft.url = URL + "/other")))
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource({"false, false, true", "true, false, true", "true, true, true", "false, true, false"})
    void onlyALinkThatMovesInMayHaveExpired(boolean personal, boolean hasOwnCode, boolean refused) {
        ImportPlan plan = ParsedFile.of(URL, "personal=" + personal).plan();
        Instant expiry = ParsedFile.NOW;
        LinkOptions options = OPEN.with(draft -> draft.expiresAt = expiry);

        assertThat(ImportRules.refusesExpiry(plan, options, hasOwnCode, expiry)).isEqualTo(refused);
        assertThat(ImportRules.refusesExpiry(plan, options, hasOwnCode, expiry.minusMillis(1)))
                .isFalse();
        assertThat(ImportRules.refusesExpiry(plan, OPEN, hasOwnCode, expiry)).isFalse();
    }
}
