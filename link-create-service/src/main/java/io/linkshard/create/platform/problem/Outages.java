package io.linkshard.create.platform.problem;

import java.sql.SQLException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTransientException;
import java.util.Set;
import org.springframework.transaction.TransactionException;

/** Tells a database that is down or overloaded, which is worth a retry, from a fault in our own code. */
public final class Outages {
    /** Too many connections; shutting down; lock wait timed out; read-only, twice; query or connection killed. */
    private static final Set<Integer> TRANSIENT_ERRORS = Set.of(1040, 1053, 1205, 1290, 1836, 1317, 1927);

    private Outages() {}

    public static boolean isOutage(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof SQLTransientException
                    || cause instanceof SQLRecoverableException
                    || cause instanceof TransactionException
                    || (cause instanceof ApiException known && known.type() == ErrorType.UNAVAILABLE)
                    || (cause instanceof SQLException sql
                            && (String.valueOf(sql.getSQLState()).startsWith("08")
                                    || TRANSIENT_ERRORS.contains(sql.getErrorCode())))) {
                return true;
            }
        }
        return false;
    }
}
