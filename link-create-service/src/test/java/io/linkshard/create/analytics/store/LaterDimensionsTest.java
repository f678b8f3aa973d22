package io.linkshard.create.analytics.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

/** How dimensions that do not exist yet are packed. {@link RollingUpgradeTest} takes them to MySQL. */
class LaterDimensionsTest {
    private static final Dimension WEATHER = new Dimension(900, "weather", "unknown");
    private static final int DAY = 1_999_968;

    @Property(seed = "15", tries = 300)
    void aVisitKeepsValuesOfUnknownDimensionsAndTheReleaseReadsTheRest(@ForAll("visits") Visit visit) {
        assertThat(Visit.unpack(visit.pack())).isEqualTo(visit);
        assertThat(ReleasedInstance.unpack(visit.pack())).isEqualTo(withoutTagged(visit));
        assertThat(Visit.unpack(withoutTagged(visit).pack()).value(WEATHER)).isEmpty();
    }

    @Property(seed = "15", tries = 100)
    void theRowsThatTheReleaseSharesDoNotChange(@ForAll("entries") List<TallyEntry> entries) {
        List<TallyEntry> released = entries.stream()
                .map(entry -> new TallyEntry(entry.quarter(), withoutTagged(entry.visit()), entry.link()))
                .toList();
        FixedRows rows = FixedRows.FORMAT;
        assertThat(rows.list(entries, Integer.MAX_VALUE)).isEqualTo(rows.list(released, Integer.MAX_VALUE));
        assertThat(rows.sum(null, DAY, entries)).isEqualTo(rows.sum(null, DAY, released));
    }

    @Test
    void theBytesOfTaggedValuesAreFixed() {
        Visit visit = new Visit(Visit.Kind.BOT, 5, Collections.nCopies(8, ""))
                .with(WEATHER, "hail")
                .with(new Dimension(8, "next", "none"), "a");
        List<TallyEntry> entries = List.of(new TallyEntry(DAY + 7, visit, "0:spring"));
        String tagged = "02" + "080161" + "8407046861696c";
        HexFormat hex = HexFormat.of();
        assertThat(hex.formatHex(visit.pack())).isEqualTo("0105" + "00".repeat(8) + tagged);
        assertThat(hex.formatHex(TaggedRows.FORMAT.list(entries, 99))).isEqualTo("03" + "0701" + tagged);
        assertThat(hex.formatHex(TaggedRows.FORMAT.sum(null, DAY, entries)))
                .isEqualTo("0402" + "0801" + "00000101610100" + "840701" + "000001046861696c0100");
        assertThat(TaggedRows.FORMAT.spans()).isEqualTo(new TallyRows.Spans(-1, -2, -3));
    }

    @Test
    void foldedValuesAreNotTakenForMissingOnes() {
        Tally tally = new Tally();
        byte[] row = null;
        for (int i = 0; i < 700; i++) {
            Visit visit =
                    new Visit(Visit.Kind.CLICK, i, Collections.nCopies(8, "")).with(WEATHER, i < 100 ? "" : "kind" + i);
            TallyEntry entry = new TallyEntry(DAY, visit, "");
            tally.addFixed(entry);
            row = TaggedRows.FORMAT.sum(row, DAY, List.of(entry));
        }
        TaggedRows.FORMAT.addSums(row, DAY, tally);
        assertThat(tally.breakdown(WEATHER).exact()).isFalse();
        assertThat(tally.breakdown(WEATHER).top(1)).containsExactly(new ValueCounts.Count("", 100));
    }

    @Test
    void aNinthValueCannotBeStoredByPosition() {
        assertThatThrownBy(() -> new Visit(Visit.Kind.CLICK, 1, Collections.nCopies(9, "")))
                .isInstanceOf(IllegalArgumentException.class);
        assertThat(Dimension.ALL).map(Dimension::id).doesNotHaveDuplicates();
    }

    @Provide
    Arbitrary<Visit> visits() {
        Arbitrary<String> text = Arbitraries.strings().withChars("\0\1\177aé例").ofMaxLength(70);
        return Combinators.combine(
                        Arbitraries.of(Visit.Kind.class),
                        Arbitraries.integers(),
                        text.list().ofSize(8),
                        Arbitraries.maps(
                                        Arbitraries.integers().between(8, 1000), text.filter(value -> !value.isEmpty()))
                                .ofMaxSize(7))
                .as(Visit::new);
    }

    @Provide
    Arbitrary<List<TallyEntry>> entries() {
        return Combinators.combine(Arbitraries.integers().between(DAY, DAY + 95), visits(), Arbitraries.of("", "0:a"))
                .as(TallyEntry::new)
                .list()
                .ofMaxSize(10);
    }

    private static Visit withoutTagged(Visit visit) {
        return new Visit(visit.kind(), visit.visitor(), visit.fixed(), Map.of());
    }
}
