package io.linkshard.create.analytics.store;

import io.linkshard.common.code.LinkKey;
import java.util.List;
import java.util.function.ToLongFunction;
import org.springframework.jdbc.core.JdbcTemplate;

/** Hears of visits inside the transaction that stores or moves them, so that what it writes commits with them. */
public interface ClickObserver {
    /** For visits that are no news, such as imported history. */
    ClickObserver NONE = new ClickObserver() {
        @Override
        public void stored(JdbcTemplate transaction, List<ParsedClick> clicks, ToLongFunction<ParsedClick> verdictAt) {}

        @Override
        public void reclassified(JdbcTemplate transaction, List<Moved> moved) {}
    };

    /** @param visit as it is after the move */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    record Moved(byte[] id, LinkKey key, long workspace, Visit visit) {}

    /**
     * @param clicks visits of any kind that were not stored before
     * @param verdictAt for a visit that may be a scanner's, the time by which it will have been moved if it is; else 0
     */
    void stored(JdbcTemplate transaction, List<ParsedClick> clicks, ToLongFunction<ParsedClick> verdictAt);

    /** @param moved visits that were clicks and are now bots', or the reverse */
    void reclassified(JdbcTemplate transaction, List<Moved> moved);
}
