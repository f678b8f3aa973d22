package io.linkshard.create.analytics.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.common.code.LinkKey;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The bytes here were written by release 0.1.0, and lie in people's databases. Never change them. */
class ReleasedBytesTest {
    private static final HexFormat HEX = HexFormat.of();
    private static final FixedRows ROWS = FixedRows.FORMAT;
    private static final int DAY = 1_999_968;

    private static final String VISIT =
            "00c8edeeca090253450e4c696e6bc3b670696e672c20534509e4be8be381882e6a700653616661726903694f53066d6f6269"
                    + "6c650273761568747470733a2f2f6578616d706c652e636f6d2f62";
    private static final String LIST =
            "010008303a737072696e6700c8edeeca090253450e4c696e6bc3b670696e672c20534509e4be8be381882e6a700653616661"
                    + "726903694f53066d6f62696c650273761568747470733a2f2f6578616d706c652e636f6d2f625f05373ae698a500c8edeeca"
                    + "090253450e4c696e6bc3b670696e672c20534509e4be8be381882e6a700653616661726903694f53066d6f62696c65027376"
                    + "1568747470733a2f2f6578616d706c652e636f6d2f625f08303a737072696e670080c1a0f00d000000046375726c00000000"
                    + "0308303a737072696e670180b0f5d905000004742e636f046375726c0000000003000180b0f5d905000004742e636f046375"
                    + "726c0000000004000283f1cd9c0f000000046375726c00000000";
    private static final String TALLY =
            "0202010100025f0002c8edeeca01b8d3b1a50400000200010002534502000000020001000e4c696e6bc3b670696e672c2053"
                    + "45020000000200010009e4be8be381882e6a700200000002046375726c010006536166617269020000000200010003694f53"
                    + "0200000002000100066d6f62696c65020000000200010002737602000000020001001568747470733a2f2f6578616d706c65"
                    + "2e636f6d2f62020000000205373ae698a5010008303a737072696e670200";
    private static final String LARGE_TALLY_SHA_256 =
            "0dd486077b38e7548fb1a0ed808c39316891f7498331c4caba7787b652a0302e";
    private static final String CURSOR = "01a3185c50000123456789abcdef0a1b";

    private static final Visit CLICK = new Visit(
            Visit.Kind.CLICK,
            Visit.token(0x0123456789abcdefL),
            List.of("SE", "Linköping, SE", "例え.jp", "Safari", "iOS", "mobile", "sv", "https://example.com/b"));
    private static final List<TallyEntry> ENTRIES = List.of(
            new TallyEntry(DAY, CLICK, "0:spring"),
            new TallyEntry(DAY + 95, CLICK, "7:春"),
            new TallyEntry(DAY + 95, visit(Visit.Kind.CLICK, 2, ""), "0:spring"),
            new TallyEntry(DAY + 3, visit(Visit.Kind.BOT, 3, "t.co"), "0:spring"),
            new TallyEntry(DAY + 3, visit(Visit.Kind.BOT, 3, "t.co"), ""),
            new TallyEntry(DAY + 4, visit(Visit.Kind.LATE, -4, ""), ""));

    /** Enough visitors for a sketch, and enough referrers that some are folded. */
    private static List<TallyEntry> manyEntries() {
        return IntStream.range(0, 6000)
                .mapToObj(i ->
                        new TallyEntry(DAY + i % 96, visit(Visit.Kind.CLICK, i, "site" + (i % 3 == 0 ? 0 : i)), ""))
                .toList();
    }

    private static Visit visit(Visit.Kind kind, long visitor, String referrer) {
        return new Visit(kind, Visit.token(visitor), List.of("", "", referrer, "curl", "", "", "", ""));
    }

    @Test
    void aVisitInTheClickLog() {
        assertThat(HEX.formatHex(CLICK.pack())).isEqualTo(VISIT);
        Visit read = Visit.unpack(HEX.parseHex(VISIT));
        assertThat(read).isEqualTo(CLICK);
        assertThat(Dimension.ALL.stream().map(dimension -> dimension.label() + "=" + read.value(dimension)))
                .startsWith(
                        "country=SE",
                        "city=Linköping, SE",
                        "referrer=例え.jp",
                        "browser=Safari",
                        "os=iOS",
                        "device=mobile",
                        "language=sv",
                        "variant=https://example.com/b");
    }

    @Test
    void aListOfVisits() {
        assertThat(HEX.formatHex(ROWS.list(ENTRIES, TallyRows.MAX_LIST_BYTES))).isEqualTo(LIST);
        assertThat(ROWS.entries(HEX.parseHex(LIST), DAY)).isEqualTo(ENTRIES);
    }

    @Test
    void aTally() {
        assertThat(HEX.formatHex(ROWS.sum(null, DAY, ENTRIES))).isEqualTo(TALLY);
        Tally read = read(HEX.parseHex(TALLY));
        assertThat(List.of(read.clicks(), read.botClicks(), read.lateVisits(), read.visitors()))
                .containsExactly(3L, 2L, 1L, 2L);
        Map<Integer, Long> series = new TreeMap<>();
        read.forEachQuarter(series::put);
        assertThat(series).isEqualTo(Map.of(DAY, 1L, DAY + 95, 2L));
        assertThat(read.breakdown(Dimension.CITY).top(9))
                .containsExactly(new ValueCounts.Count("Linköping, SE", 2), new ValueCounts.Count("", 1));
        assertThat(read.breakdown(Dimension.VARIANT).top(1))
                .containsExactly(new ValueCounts.Count("https://example.com/b", 2));
        assertThat(read.links().top(9))
                .containsExactly(new ValueCounts.Count("0:spring", 2), new ValueCounts.Count("7:春", 1));
    }

    @Test
    void aTallyWithASketchAndFoldedValues() throws NoSuchAlgorithmException {
        byte[] row = ROWS.sum(ROWS.sum(null, DAY, manyEntries()), DAY, ENTRIES);
        assertThat(HEX.formatHex(MessageDigest.getInstance("SHA-256").digest(row)))
                .isEqualTo(LARGE_TALLY_SHA_256);
        Tally read = read(row);
        assertThat(read.clicks()).isEqualTo(6003);
        assertThat(read.visitors()).isEqualTo(5984);
        assertThat(read.breakdown(Dimension.REFERRER).exact()).isFalse();
        assertThat(read.breakdown(Dimension.REFERRER).top(1)).containsExactly(new ValueCounts.Count("site0", 2000));
    }

    @Test
    void theKeysOfRows() {
        assertThat(List.of(
                        Subjects.link(LinkKey.of(7, "春")),
                        Subjects.workspace(3),
                        Subjects.group(3, 12),
                        Subjects.tag(3, "a:b")))
                .containsExactly("7:春", "w3", "g3:12", "t3:a:b");
        int quarter = QuarterHours.of(1_800_000_000_000L);
        assertThat(List.of(
                        TallyRowKey.list(ROWS, "w3", quarter),
                        TallyRowKey.quarter(ROWS, "w3", quarter),
                        TallyRowKey.day(ROWS, "w3", quarter)))
                .map(key -> key.span() + "@" + key.firstQuarter())
                .containsExactly("0@1999968", "1@2000000", "96@1999968");
    }

    @Test
    void theClickListsCursorIsTheIdOfTheLastClickShown() {
        byte[] id = ClickIds.parse(CURSOR);
        assertThat(ClickIds.time(id)).isEqualTo(1_800_000_000_000L);
        assertThat(ClickIds.format(id)).isEqualTo(CURSOR);
        assertThat(ClickIds.format(ClickIds.firstAt(1_800_000_000_000L))).isEqualTo("01a3185c500000000000000000000000");
    }

    private static Tally read(byte[] row) {
        Tally tally = new Tally();
        ROWS.addSums(row, DAY, tally);
        return tally;
    }
}
