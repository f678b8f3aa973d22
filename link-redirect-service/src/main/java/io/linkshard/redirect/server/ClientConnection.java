package io.linkshard.redirect.server;

import io.netty.channel.Channel;
import io.netty.channel.ChannelOutboundBuffer;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One connection's deadline and the memory that it holds. Only its event loop uses it.
 *
 * <p>An ordinary request arrives in one read and is small, so it starts no timer and never reaches the {@link
 * ConnectionTable}.
 */
final class ClientConnection {
    /** From the first byte of a request to the end of its headers. */
    static final Duration HEADER_TIMEOUT = Duration.ofSeconds(10);

    /** From the end of the headers to the end of the body. */
    static final Duration BODY_TIMEOUT = Duration.ofSeconds(60);

    /** A browser's request fits in this, which the cap on connections has allowed for. */
    private static final int FREE_BYTES = 6 * 1024;

    private final Channel channel;
    private final ConnectionTable table;
    private @Nullable Future<?> deadline;
    private long unfinishedBytes;
    private boolean inBody;
    private long decodedBytes;
    private long largestRequest;
    private long chargedBytes;
    private boolean used;

    ClientConnection(Channel channel, ConnectionTable table) {
        this.channel = channel;
        this.table = table;
    }

    /** @param heapBytes what the part of a request that has come so far takes, or 0 between requests */
    void setUnfinished(long heapBytes, boolean inBody) {
        unfinishedBytes = heapBytes;
        this.inBody = inBody;
    }

    void onHeadersDecoded() {
        cancelDeadline();
    }

    void onRequestDecoded(long heapBytes) {
        cancelDeadline();
        used = true;
        decodedBytes += heapBytes;
        largestRequest = Math.max(largestRequest, heapBytes);
    }

    /**
     * Applies the limits. Call it after a read, and after an answer that came later.
     *
     * @param unanswered how many requests are waiting for their answers
     */
    void enforceLimits(int unanswered) {
        if (unfinishedBytes > 0 && deadline == null && channel.isActive()) {
            Duration timeout = inBody ? BODY_TIMEOUT : HEADER_TIMEOUT;
            deadline = channel.eventLoop().schedule(() -> table.timeOut(this), timeout.toNanos(), TimeUnit.NANOSECONDS);
        }
        if (unanswered == 0) {
            decodedBytes = 0;
            largestRequest = 0;
        }
        ChannelOutboundBuffer unsent = channel.unsafe().outboundBuffer();
        long held = unfinishedBytes
                + Math.min(decodedBytes, unanswered * largestRequest)
                + (unsent == null ? 0 : unsent.totalPendingWriteBytes());
        long charge = held > FREE_BYTES ? held : 0;
        if (charge != chargedBytes) {
            chargedBytes = charge;
            table.charge(this, charge);
        }
    }

    /** Whether a request has come since this was last called. */
    boolean clearUsed() {
        boolean wasUsed = used;
        used = false;
        return wasUsed;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // nothing waits for it
    void close() {
        channel.close();
    }

    void cancelDeadline() {
        if (deadline != null) {
            deadline.cancel(false);
            deadline = null;
        }
    }
}
