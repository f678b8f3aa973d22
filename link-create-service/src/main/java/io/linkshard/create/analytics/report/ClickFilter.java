package io.linkshard.create.analytics.report;

import static java.util.Objects.requireNonNullElse;

import io.linkshard.create.analytics.store.ClickIds;
import io.linkshard.create.analytics.store.Visit;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Which single visits to list: from one time up to, and without, another. */
public record ClickFilter(Instant from, Instant to, Kind kind) {
    /** Every click that is still kept, and no bots or late visits. */
    public static final ClickFilter CLICKS = parse(null, null, null, null);

    public enum Kind {
        CLICK,
        BOT,
        LATE,
        ALL
    }

    public ClickFilter {
        ReportParameterParser.requireOrder(from, to);
    }

    /** From the API's parameters. */
    public static ClickFilter parse(
            @Nullable String from, @Nullable String to, @Nullable String tz, @Nullable String kind) {
        ZoneId zone = ReportParameterParser.zone(tz);
        return new ClickFilter(
                requireNonNullElse(ReportParameterParser.from(from, zone), Instant.EPOCH),
                requireNonNullElse(ReportParameterParser.to(to, zone), ReportParameterParser.LAST),
                ReportParameterParser.choice("kind", kind, Kind.CLICK));
    }

    /** A condition on {@code click_N} that holds no text of the caller's. */
    String sql() {
        String range = "id >= " + literal(ClickIds.firstAt(from.toEpochMilli())) + " AND id < "
                + literal(ClickIds.firstAt(to.toEpochMilli()));
        return kind == Kind.ALL
                ? range
                : range + " AND ASCII(packed) = " + Visit.firstByte(Visit.Kind.valueOf(kind.name()));
    }

    /** As {@link #sql}, for a visit that has been read. */
    boolean accepts(ClickView visit) {
        return !visit.time().isBefore(from)
                && visit.time().isBefore(to)
                && (kind == Kind.ALL || kind.name().equalsIgnoreCase(visit.kind()));
    }

    static String literal(byte[] id) {
        return "x'" + HexFormat.of().formatHex(id) + "'";
    }
}
