package io.linkshard.redirect.server;

import com.sun.management.UnixOperatingSystemMXBean;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.netty.channel.Channel;
import io.netty.channel.EventLoop;
import java.lang.management.ManagementFactory;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.stereotype.Component;

/** Works out from the heap what a node's connections may take, and gives each event loop an equal share. */
@Component
final class ConnectionLimits {
    /** A connection takes 4 to 14 KiB, and the rest is for the link cache and the clicks. */
    private static final int HEAP_PER_CONNECTION = 32 * 1024;

    /** Large or unfinished requests and unread answers may take one part in this many of the heap. */
    private static final int BUFFER_SHARE = 8;

    private final Map<EventLoop, ConnectionTable> tables = new ConcurrentHashMap<>();
    private final long maxConnections;
    private final long maxBytes;
    private final MeterRegistry meters;

    ConnectionLimits(MeterRegistry meters) {
        this.meters = meters;
        long heap = Runtime.getRuntime().maxMemory();
        // Some file descriptors must be left for the spool, Kafka, Redis and the create service.
        long descriptors = ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
                        && unix.getMaxFileDescriptorCount() > 0
                ? unix.getMaxFileDescriptorCount() / 4 * 3
                : Integer.MAX_VALUE;
        maxConnections = Math.min(heap / HEAP_PER_CONNECTION, descriptors);
        maxBytes = heap / BUFFER_SHARE;
        Gauge.builder("link.connections.max", () -> maxConnections)
                .description("How many visitors' connections the node keeps open")
                .register(meters);
    }

    /** Call it on the channel's event loop. */
    ClientConnection admit(Channel channel) {
        return tables.computeIfAbsent(channel.eventLoop(), loop -> newTable()).add(channel);
    }

    private ConnectionTable newTable() {
        int loops = Runtime.getRuntime().availableProcessors();
        return new ConnectionTable((int) Math.max(1, maxConnections / loops), maxBytes / loops, meters);
    }
}
