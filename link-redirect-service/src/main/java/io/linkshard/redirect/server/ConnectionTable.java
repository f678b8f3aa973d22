package io.linkshard.redirect.server;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.netty.channel.Channel;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/**
 * The connections of one event loop, held to a number and to an amount of memory. Past either limit an old connection
 * is closed, never the newest, so clients that stall cannot keep a new visitor out. Only that loop uses it, so it needs
 * no lock.
 */
final class ConnectionTable {
    private static final String EVICTED = "link.connections.evicted";

    private final int maxConnections;
    private final long maxBytes;
    private final Counter tooMany;
    private final Counter tooLarge;
    private final Counter timedOut;

    /** Oldest first. */
    private final Set<ClientConnection> open = new LinkedHashSet<>();

    /** Those that hold more than an ordinary request, in the order in which they began to. */
    private final Map<ClientConnection, Long> charges = new LinkedHashMap<>();

    private long chargedBytes;

    ConnectionTable(int maxConnections, long maxBytes, MeterRegistry meters) {
        this.maxConnections = maxConnections;
        this.maxBytes = maxBytes;
        tooMany = meters.counter(EVICTED, "reason", "count");
        tooLarge = meters.counter(EVICTED, "reason", "memory");
        timedOut = meters.counter(EVICTED, "reason", "timeout");
    }

    ClientConnection add(Channel channel) {
        // A connection that has been used goes to the back once more. That comes close to "least recently used",
        // and costs a request only the setting of a flag.
        while (open.size() >= maxConnections) {
            ClientConnection oldest = open.iterator().next();
            if (oldest.clearUsed()) {
                open.remove(oldest);
                open.add(oldest);
            } else {
                evict(oldest, tooMany);
            }
        }
        ClientConnection connection = new ClientConnection(channel, this);
        open.add(connection);
        channel.closeFuture().addListener(closed -> remove(connection));
        return connection;
    }

    /** @param bytes all that the connection now holds */
    void charge(ClientConnection connection, long bytes) {
        Long before =
                bytes == 0 || !open.contains(connection) ? charges.remove(connection) : charges.put(connection, bytes);
        chargedBytes += charges.getOrDefault(connection, 0L) - (before == null ? 0 : before);
        while (chargedBytes > maxBytes) {
            evict(charges.keySet().iterator().next(), tooLarge);
        }
    }

    void timeOut(ClientConnection connection) {
        evict(connection, timedOut);
    }

    private void evict(ClientConnection connection, Counter reason) {
        reason.increment();
        remove(connection);
        connection.close();
    }

    private void remove(ClientConnection connection) {
        connection.cancelDeadline();
        open.remove(connection);
        Long charge = charges.remove(connection);
        chargedBytes -= charge == null ? 0 : charge;
    }
}
