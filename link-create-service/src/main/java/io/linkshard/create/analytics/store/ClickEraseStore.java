package io.linkshard.create.analytics.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.platform.mysql.Server;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.mysql.ShardTable;
import io.linkshard.create.platform.mysql.Where;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Rewrites the click log and the sums for a {@link ClickEraser}, a little at a time under the lock that counting takes. */
@Component
final class ClickEraseStore {
    private static final List<TallyRows> FORMATS = List.of(FixedRows.FORMAT, TaggedRows.FORMAT);
    private static final int CLICKS_PER_STEP = 500;

    private final Servers servers;
    private final ReleasedClicks released;
    private final ClickCopyStore copies;

    /** A row of sums, and the shard whose lock guards it. */
    private record Row(String table, int shard, String subject, int span, int firstQuarter) {
        Where where() {
            return new Where()
                    .add("subject = ? AND span = ? AND first_quarter = ?", subject.getBytes(UTF_8), span, firstQuarter)
                    .ifGiven("shard = ?", table.equals(TallyWriteStore.ROLLUP_TABLE) ? shard : null);
        }
    }

    ClickEraseStore(Servers servers, ReleasedClicks released, ClickCopyStore copies) {
        this.copies = copies;
        this.servers = servers;
        this.released = released;
    }

    /** Hands over every value in the link's sums, of every kind of visit, with its dimension's id. */
    void readValues(LinkKey link, BiConsumer<Integer, String> reader) {
        rowsOf(link)
                .forEach(row -> rewrite(row, (dimension, value) -> {
                    reader.accept(dimension, value);
                    return value;
                }));
    }

    /** The first quarter-hour of each day on which the link had a visit. */
    Set<Integer> days(LinkKey link) {
        return rowsOf(link).stream()
                .map(row -> QuarterHours.dayOf(row.firstQuarter()))
                .collect(Collectors.toSet());
    }

    void renameInSums(LinkKey link, ValueRenaming renaming) {
        rowsOf(link).forEach(row -> rewrite(row, renaming::apply));
    }

    /** In the rows of the workspace and of all its groups and tags, since a link's may have changed since its clicks. */
    void renameInRollups(long workspaceId, Set<Integer> days, ValueRenaming renaming) {
        String spans = FORMATS.stream()
                .flatMap(format -> Stream.of(
                        format.spans().list(),
                        format.spans().quarter(),
                        format.spans().day()))
                .map(String::valueOf)
                .collect(Collectors.joining(","));
        Object[] values = renaming.values().values().stream()
                .flatMap(Set::stream)
                .map(value -> value.getBytes(UTF_8))
                .toArray();
        String holdsOne = String.join(" OR ", Collections.nCopies(values.length, "LOCATE(?, packed) > 0"));
        for (Server server : servers.all()) {
            for (String subject : subjectsOf(server, workspaceId)) {
                for (int day : days) {
                    Where where = new Where()
                            .add("subject = ? AND span IN (" + spans + ")", (Object) subject.getBytes(UTF_8))
                            .add("first_quarter >= ? AND first_quarter < ?", day, day + QuarterHours.PER_DAY)
                            .add(holdsOne, values);
                    server.jdbc()
                            .query(
                                    "SELECT shard, span, first_quarter FROM " + TallyWriteStore.ROLLUP_TABLE + " WHERE "
                                            + where.sql(),
                                    (row, n) -> new Row(
                                            TallyWriteStore.ROLLUP_TABLE,
                                            row.getInt(1),
                                            subject,
                                            row.getInt(2),
                                            row.getInt(3)),
                                    where.arguments())
                            .forEach(row -> rewrite(row, renaming::apply));
                }
            }
        }
    }

    void eraseClicks(LinkKey link, ValueRenaming renaming) {
        Server server = servers.of(link.shard());
        String select = "SELECT " + ClickRows.SELECTED + " FROM " + ShardTable.CLICK.of(link)
                + " FORCE INDEX (by_link) WHERE domain_id = ? AND code = ? AND id > ? ORDER BY id LIMIT "
                + CLICKS_PER_STEP;
        byte[] after = {};
        List<ParsedClick> clicks;
        do {
            copies.hold(List.of(link.shard()));
            Object[] arguments = {link.domainId(), link.code().value(), after};
            // Outside the transaction, since it may read the link on a connection of its own.
            List<ParsedClick> filed =
                    released.complete(server.jdbc().query(select, (row, n) -> ClickRows.read(row), arguments));
            clicks = server.transaction(jdbc -> {
                ClickProgressStore.lock(jdbc, List.of(link.shard()));
                if (!filed.isEmpty()) {
                    ClickRows.fillIn(jdbc, link.shard(), filed);
                }
                List<ParsedClick> current = jdbc.query(select, (row, n) -> ClickRows.read(row), arguments);
                if (!current.isEmpty()) {
                    ClickRows.anonymize(
                            jdbc,
                            link.shard(),
                            current.stream()
                                    .map(click -> click.anonymized(click.visit().renamed(renaming::apply)))
                                    .toList());
                }
                return current;
            });
            after = clicks.isEmpty() ? after : clicks.get(clicks.size() - 1).id();
        } while (clicks.size() == CLICKS_PER_STEP);
    }

    private List<Row> rowsOf(LinkKey link) {
        String table = ShardTable.CLICK_TALLY.of(link);
        String subject = Subjects.link(link);
        return servers.of(link.shard()).transaction(jdbc -> {
            ClickProgressStore.lock(jdbc, List.of(link.shard()));
            new TallyTailStore(jdbc, System.currentTimeMillis()).fold(List.of(link));
            return jdbc.query(
                    "SELECT span, first_quarter FROM " + table + " WHERE subject = ?",
                    (row, n) -> new Row(table, link.shard(), subject, row.getInt(1), row.getInt(2)),
                    (Object) subject.getBytes(UTF_8));
        });
    }

    private static List<String> subjectsOf(Server server, long workspaceId) {
        List<String> subjects = new ArrayList<>(List.of(Subjects.workspace(workspaceId)));
        for (String prefix : Subjects.prefixesOfParts(workspaceId)) {
            subjects.addAll(server.jdbc()
                    .query(
                            "SELECT DISTINCT subject FROM " + TallyWriteStore.ROLLUP_TABLE + " WHERE subject LIKE ?",
                            (row, n) -> new String(row.getBytes(1), UTF_8),
                            (Object) (prefix + "%").getBytes(UTF_8)));
        }
        return subjects;
    }

    /** Writes the row only if the change makes a difference. A row of an unknown format is left alone. */
    private void rewrite(Row row, ValueRenaming.Change change) {
        AtomicBoolean changed = new AtomicBoolean();
        ValueRenaming.Change noting = (dimension, value) -> {
            String after = change.apply(dimension, value);
            changed.compareAndSet(false, !after.equals(value));
            return after;
        };
        servers.of(row.shard()).transaction(jdbc -> {
            ClickProgressStore.lock(jdbc, List.of(row.shard()));
            Where where = row.where();
            for (byte[] packed : jdbc.query(
                    "SELECT packed FROM " + row.table() + " WHERE " + where.sql(),
                    (found, n) -> found.getBytes(1),
                    where.arguments())) {
                byte[] after = renamed(row, packed, noting);
                if (changed.get()) {
                    jdbc.update(
                            "UPDATE " + row.table() + " SET packed = ? WHERE " + where.sql(),
                            Stream.concat(Stream.of((Object) after), Stream.of(where.arguments()))
                                    .toArray());
                }
            }
            return true;
        });
    }

    private static byte[] renamed(Row row, byte[] packed, ValueRenaming.Change change) {
        int day = QuarterHours.dayOf(row.firstQuarter());
        for (TallyRows format : FORMATS) {
            if (row.span() == format.spans().list()) {
                List<TallyEntry> entries = format.entries(packed, day).stream()
                        .map(entry ->
                                new TallyEntry(entry.quarter(), entry.visit().renamed(change), entry.link()))
                        .toList();
                return requireNonNull(format.list(entries, Integer.MAX_VALUE));
            }
            if (row.span() == format.spans().quarter()
                    || row.span() == format.spans().day()) {
                return format.renameInSums(packed, day, change);
            }
        }
        return packed;
    }
}
