package io.linkshard.create.analytics.store;

import static java.util.Objects.requireNonNull;

import com.dynatrace.hash4j.hashing.Hashing;
import io.linkshard.common.code.LinkKey;
import io.linkshard.create.platform.mysql.Server;
import io.linkshard.create.platform.mysql.Sql;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.function.Consumer;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * The table {@code click_recent}, in which all consumers leave their clicks for the scanner check. A burst is spread
 * over every shard, so no consumer sees it whole. A transaction's clicks share one row, which keeps this cheap, and are
 * written with the clicks themselves, so none is lost or entered twice.
 */
public final class RecentClickStore {
    private static final int FORMAT = 1;
    private static final int ID_BYTES = 16;
    private static final int ROWS_PER_DELETE = 500;

    /** A row, whose clicks are from {@code first} to {@code last}. */
    public record Batch(long id, long first, long last) {}

    /** Decides, before a click is unpacked, whether it is wanted. */
    public interface Selector {
        /** @param source a hash of the click's workspace and network */
        boolean select(long batchId, int source, long time, boolean bare);
    }

    private RecentClickStore() {}

    /** Keeps those of the clicks that have {@link ScannerSignals}. */
    static void append(JdbcTemplate jdbc, List<ParsedClick> clicks) {
        PackedWriter out = new PackedWriter();
        LongSummaryStatistics times = new LongSummaryStatistics();
        for (ParsedClick click : clicks) {
            if (click.signals() != null) {
                write(click, out);
                times.accept(click.time());
            }
        }
        if (times.getCount() > 0) {
            jdbc.update(
                    "INSERT INTO click_recent (format, first_time, last_time, packed) VALUES (?,?,?,?)",
                    FORMAT,
                    times.getMin(),
                    times.getMax(),
                    out.toBytes());
        }
    }

    /** Oldest first. */
    public static List<Batch> unchecked(Server server, int limit) {
        return server.jdbc()
                .query(
                        "SELECT id, first_time, last_time FROM click_recent WHERE checked_at IS NULL AND format = ?"
                                + " ORDER BY id LIMIT ?",
                        (row, n) -> new Batch(row.getLong(1), row.getLong(2), row.getLong(3)),
                        FORMAT,
                        limit);
    }

    /** Streams the selected clicks of this time, both ends included. The handler must not use MySQL. */
    public static void read(Server server, long from, long to, Selector selector, Consumer<RecentClick> handler) {
        server.jdbc()
                .query(
                        "SELECT id, packed FROM click_recent WHERE last_time >= ? AND first_time <= ? AND format = "
                                + FORMAT,
                        statement -> {
                            // Tells the driver to stream the rows, instead of holding them all.
                            statement.setFetchSize(Integer.MIN_VALUE);
                            statement.setLong(1, from);
                            statement.setLong(2, to);
                        },
                        row -> {
                            long batchId = row.getLong(1);
                            PackedReader in = new PackedReader(row.getBytes(2));
                            while (in.hasMore()) {
                                int source = in.integer();
                                long time = in.number();
                                boolean bare = in.number() == 1;
                                int length = in.integer();
                                if (time >= from && time <= to && selector.select(batchId, source, time, bare)) {
                                    handler.accept(readRest(in, time, bare));
                                } else {
                                    in.skip(length);
                                }
                            }
                        });
    }

    public static void markChecked(Server server, List<Batch> batches, long now) {
        server.jdbc()
                .update(
                        "UPDATE click_recent SET checked_at = " + now + " WHERE id IN ("
                                + Sql.placeholders(batches.size()) + ")",
                        batches.stream().map(Batch::id).toArray());
    }

    /** Deletes the rows that were checked before one time, and whose clicks are all from before another. */
    public static void delete(Server server, long checkedBefore, long clickedBefore) {
        int deleted;
        do {
            deleted = server.jdbc()
                    .update(
                            "DELETE FROM click_recent WHERE checked_at < ? AND last_time < ? LIMIT " + ROWS_PER_DELETE,
                            checkedBefore,
                            clickedBefore);
        } while (deleted == ROWS_PER_DELETE);
    }

    private static void write(ParsedClick click, PackedWriter out) {
        ScannerSignals signals = requireNonNull(click.signals());
        PackedWriter rest = new PackedWriter();
        rest.raw(click.id());
        rest.number(click.workspace());
        rest.text(click.network());
        rest.number(click.key().domainId());
        rest.text(click.key().code().value());
        rest.number(Integer.toUnsignedLong(click.visit().visitor()));
        rest.number(Integer.toUnsignedLong(signals.agent()));

        int source = (int) Hashing.komihash5_0(click.workspace()).hashCharsToLong(click.network());
        out.number(Integer.toUnsignedLong(source));
        out.number(click.time());
        out.number(signals.bare() ? 1 : 0);
        out.number(rest.size());
        out.raw(rest.toBytes());
    }

    private static RecentClick readRest(PackedReader in, long time, boolean bare) {
        return new RecentClick(
                in.raw(ID_BYTES),
                time,
                in.number(),
                in.text(),
                LinkKey.of(in.integer(), in.text()),
                in.integer(),
                in.integer(),
                bare);
    }
}
