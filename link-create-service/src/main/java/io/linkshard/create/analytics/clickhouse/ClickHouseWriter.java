package io.linkshard.create.analytics.clickhouse;

import static java.util.stream.Collectors.groupingBy;

import io.linkshard.create.analytics.store.CopiedClick;
import java.util.ArrayList;
import java.util.List;

/** Collects rows, and inserts them in lots that are large enough for ClickHouse and small enough for the heap. For one thread. */
final class ClickHouseWriter {
    private static final int BYTES_PER_INSERT = 24 << 20;

    /** ClickHouse refuses an insert into more than 100 partitions, and is slow well before. */
    private static final int DAYS_PER_INSERT = 32;

    private final ClickHouse server;
    private final long removedUntil;
    private final List<CopiedClick> rows = new ArrayList<>();
    private long bytes;
    private long written;

    /** @param removedUntil rows up to this time are past their retention, and are left out */
    ClickHouseWriter(ClickHouse server, long removedUntil) {
        this.server = server;
        this.removedUntil = removedUntil;
    }

    void add(List<CopiedClick> more) {
        for (CopiedClick row : more) {
            if (row.click().time() > removedUntil) {
                rows.add(row);
                bytes += ClickHouseRows.heapBytes(row);
            }
        }
        if (bytes >= BYTES_PER_INSERT) {
            flush();
        }
    }

    /** Returns how many rows it has inserted since it was made. */
    long flush() {
        rows.stream()
                .collect(groupingBy(row -> ClickHouseRows.day(row.click().time()) / DAYS_PER_INSERT))
                .values()
                .forEach(some -> server.insert(ClickHouseRows.COLUMNS, out -> ClickHouseRows.write(some, out)));
        written += rows.size();
        rows.clear();
        bytes = 0;
        return written;
    }
}
