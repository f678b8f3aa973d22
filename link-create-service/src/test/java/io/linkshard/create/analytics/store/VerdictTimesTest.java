package io.linkshard.create.analytics.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.common.code.LinkKey;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class VerdictTimesTest {
    @Test
    void onlyTheClicksOfAVisitorInDoubtWait() {
        ScannerSignals clear = new ScannerSignals(1, false, false);
        List<ParsedClick> batch =
                List.of(click(1, clear), click(1, new ScannerSignals(1, false, true)), click(2, clear), click(3, null));

        assertThat(batch.stream().mapToLong(new VerdictTimes(batch, 1000))).containsExactly(31_000L, 31_000L, 0L, 0L);
    }

    private static ParsedClick click(int visitor, @Nullable ScannerSignals signals) {
        Visit visit = new Visit(Visit.Kind.CLICK, visitor, Collections.nCopies(Dimension.FIXED_COUNT, ""));
        return new ParsedClick(new byte[16], 1, LinkKey.of(0, "a"), 0, 1, 0, List.of(), visit, "203.0.113.0", signals);
    }
}
