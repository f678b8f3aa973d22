package io.linkshard.create.platform.web;

import java.io.IOException;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.Set;
import org.apache.tomcat.util.net.NioChannel;
import org.apache.tomcat.util.net.NioEndpoint;
import org.apache.tomcat.util.net.SocketBufferHandler;
import org.jspecify.annotations.Nullable;

/**
 * A connection that keeps its client's {@link WaitAllowance}. Every byte passes here, so the allowance covers what no
 * filter sees: headers, forms that Tomcat parses, and bodies that it discards after a refusal. Tomcat waits for a client
 * exactly when a read or a write has moved nothing. It reuses a channel for later connections.
 */
final class ClientChannel extends NioChannel {
    /** What the connection holds while it waits for its client. */
    enum Phase {
        /** Between requests: only its socket buffers. */
        IDLE,
        /** In the middle of the headers: a request's buffers too. */
        HEADERS,
        /** In the middle of a body or an answer: a thread too. */
        REQUEST
    }

    record Wait(ClientChannel channel, Phase phase, long remainingNanos) {}

    private final HttpSettings settings;
    private final Set<ClientChannel> open;
    private WaitAllowance allowance;
    private Phase phase = Phase.IDLE;
    private boolean writing;
    private volatile boolean timedOut;

    /** @param open holds this channel while it has a connection */
    ClientChannel(SocketBufferHandler buffers, HttpSettings settings, Set<ClientChannel> open) {
        super(buffers);
        this.settings = settings;
        this.open = open;
        allowance = new WaitAllowance(settings);
    }

    @Override
    public synchronized void reset(SocketChannel socket, NioEndpoint.NioSocketWrapper wrapper) throws IOException {
        super.reset(socket, wrapper);
        timedOut = false;
        enter(Phase.IDLE);
        open.add(this);
    }

    @Override
    public void close() throws IOException {
        open.remove(this);
        super.close();
    }

    @Override
    public int read(ByteBuffer into) throws IOException {
        int bytes = super.read(into);
        if (timedOut) {
            throw new SocketTimeoutException("The client is too slow");
        }
        if (bytes >= 0) {
            transferred(bytes, false);
        }
        return bytes;
    }

    @Override
    public int write(ByteBuffer from) throws IOException {
        int bytes = super.write(from);
        if (bytes > 0 || from.hasRemaining()) {
            transferred(bytes, true);
        }
        return bytes;
    }

    /** Each request gets a new allowance. An idle connection's only tells how long it has been idle. */
    synchronized void enter(Phase next) {
        if (phase == Phase.IDLE || next == Phase.IDLE) {
            allowance = new WaitAllowance(settings);
        }
        if (next == Phase.IDLE) {
            transferred(0, false);
        }
        phase = next;
    }

    /** Null unless the server is waiting for the client, and has not given up yet. */
    synchronized @Nullable Wait currentWait(long now) {
        return allowance.waiting() && (writing || !timedOut)
                ? new Wait(this, phase, allowance.remainingNanos(now))
                : null;
    }

    /**
     * Ends the wait, unless the connection has moved on. Closing it here would recycle buffers that its thread still
     * uses. Shutting down one direction wakes that thread, which can still answer a late body with an error.
     */
    synchronized boolean timeOut(Phase expected) {
        if (phase != expected || !allowance.waiting()) {
            return false;
        }
        timedOut = true;
        try {
            if (writing) {
                getIOChannel().shutdownOutput();
            } else {
                getIOChannel().shutdownInput();
            }
        } catch (IOException e) {
            // It has been closed meanwhile.
        }
        writing = false;
        return true;
    }

    private synchronized void transferred(int bytes, boolean written) {
        allowance.transferred(bytes, System.nanoTime());
        writing = written;
    }
}
