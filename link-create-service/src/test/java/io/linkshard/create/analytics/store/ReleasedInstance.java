package io.linkshard.create.analytics.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.TestDatabase;
import io.linkshard.create.platform.mysql.ShardTable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * What an instance of release 0.1.0 does with stored visits and with a link's tallies. It knows eight dimensions and the
 * spans 0, 1 and 96. It borrows only the packing of rows, which {@link ReleasedBytesTest} holds to the release's bytes.
 */
final class ReleasedInstance {
    private ReleasedInstance() {}

    /** Stops after the eighth value, whatever follows. */
    static Visit unpack(byte[] packed) {
        PackedReader in = new PackedReader(packed);
        Visit.Kind kind =
                List.of(Visit.Kind.CLICK, Visit.Kind.BOT, Visit.Kind.LATE).get(in.integer());
        int visitor = in.integer();
        List<String> values = new ArrayList<>();
        while (values.size() < 8) {
            values.add(in.text());
        }
        return new Visit(kind, visitor, values);
    }

    /** Appends to the day's list without looking at it, or empties a full list into the sums. */
    static void count(LinkKey link, int quarter, Visit visit) {
        JdbcTemplate jdbc = TestDatabase.jdbc();
        int day = quarter - quarter % 96;
        List<TallyEntry> added =
                List.of(new TallyEntry(quarter, new Visit(visit.kind(), visit.visitor(), visit.fixed()), ""));
        byte[] list = row(link, 0, day);
        byte[] addition = FixedRows.FORMAT.list(added, 6000 - (list == null ? 0 : list.length));
        if (addition != null) {
            jdbc.update(upsert(link) + "CONCAT(packed, SUBSTRING(VALUES(packed), 2))", subject(link), 0, day, addition);
            return;
        }
        List<TallyEntry> all = Stream.concat(added.stream(), FixedRows.FORMAT.entries(list, day).stream())
                .toList();
        jdbc.update(
                "DELETE FROM " + ShardTable.CLICK_TALLY.of(link)
                        + " WHERE subject = ? AND span = 0 AND first_quarter = ?",
                subject(link),
                day);
        addToSums(link, 96, day, all);
        all.stream()
                .map(TallyEntry::quarter)
                .distinct()
                .forEach(each -> addToSums(
                        link,
                        1,
                        each,
                        all.stream().filter(entry -> entry.quarter() == each).toList()));
    }

    /** The sum of all the link's days. It fails on a row of any other format, as the release does. */
    static Tally read(LinkKey link) {
        Tally tally = new Tally();
        TestDatabase.jdbc()
                .query(
                        "SELECT span, first_quarter, packed FROM " + ShardTable.CLICK_TALLY.of(link)
                                + " WHERE subject = ? AND span IN (0, 96)",
                        row -> {
                            if (row.getInt(1) == 0) {
                                FixedRows.FORMAT
                                        .entries(row.getBytes(3), row.getInt(2))
                                        .forEach(tally::addFixed);
                            } else {
                                FixedRows.FORMAT.addSums(row.getBytes(3), row.getInt(2), tally);
                            }
                        },
                        (Object) subject(link));
        return tally;
    }

    private static void addToSums(LinkKey link, int span, int first, List<TallyEntry> entries) {
        byte[] sums = FixedRows.FORMAT.sum(row(link, span, first), first - first % 96, entries);
        TestDatabase.jdbc().update(upsert(link) + "VALUES(packed)", subject(link), span, first, sums);
    }

    private static byte[] row(LinkKey link, int span, int first) {
        List<byte[]> rows = TestDatabase.jdbc()
                .query(
                        "SELECT packed FROM " + ShardTable.CLICK_TALLY.of(link)
                                + " WHERE subject = ? AND span = ? AND first_quarter = ?",
                        (row, n) -> row.getBytes(1),
                        subject(link),
                        span,
                        first);
        return rows.isEmpty() ? null : rows.get(0);
    }

    private static String upsert(LinkKey link) {
        return "INSERT INTO " + ShardTable.CLICK_TALLY.of(link) + " VALUES (?,?,?,?) ON DUPLICATE KEY UPDATE packed = ";
    }

    private static byte[] subject(LinkKey link) {
        return (link.domainId() + ":" + link.code().value()).getBytes(UTF_8);
    }
}
