package io.linkshard.create.analytics.store;

import io.linkshard.create.platform.message.Message;
import io.linkshard.create.platform.problem.ApiException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Which visits of the click log to read. The range includes {@code from} and leaves out {@code to}. */
public record ClickFilter(Instant from, Instant to, Kind kind, ValueFilters values) {
    /** Later than any visit. */
    public static final Instant END_OF_TIME = Instant.parse("9999-01-01T00:00:00Z");

    /** Every click that is still kept, and no bots or late visits. */
    public static final ClickFilter CLICKS = new ClickFilter(Instant.EPOCH, END_OF_TIME, Kind.CLICK);

    public enum Kind {
        CLICK,
        BOT,
        LATE,
        ALL;

        public Visit.@Nullable Kind only() {
            return switch (this) {
                case CLICK -> Visit.Kind.CLICK;
                case BOT -> Visit.Kind.BOT;
                case LATE -> Visit.Kind.LATE;
                case ALL -> null;
            };
        }
    }

    public ClickFilter {
        if (!from.isBefore(to)) {
            throw ApiException.invalid("from", Message.of("analytics.from-not-before-to"));
        }
    }

    public ClickFilter(Instant from, Instant to, Kind kind) {
        this(from, to, kind, ValueFilters.NONE);
    }

    public ClickFilter withValues(ValueFilters filters) {
        return new ClickFilter(from, to, kind, filters);
    }

    public ClickFilter withKind(Kind wanted) {
        return new ClickFilter(from, to, wanted, values);
    }

    boolean accepts(LoggedClick click) {
        // Whole milliseconds, as in the ids that SQL compares.
        long time = click.time().toEpochMilli();
        return time >= from.toEpochMilli()
                && time < to.toEpochMilli()
                && (kind == Kind.ALL || kind.only() == click.visit().kind())
                && values.accepts(click.visit());
    }
}
