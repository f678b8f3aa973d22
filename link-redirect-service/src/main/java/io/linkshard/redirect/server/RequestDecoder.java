package io.linkshard.redirect.server;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpRequestDecoder;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.handler.codec.http.TooLongHttpHeaderException;
import io.netty.util.AsciiString;
import java.util.List;

/** Netty's decoder, which also tells its {@link ClientConnection} how far a request has come and how large it is. */
final class RequestDecoder extends HttpRequestDecoder {
    static final String NAME = "decoder";

    private static final HttpDecoderConfig LIMITS =
            new HttpDecoderConfig().setMaxInitialLineLength(16 * 1024).setMaxHeaderSize(40 * 1024);

    /**
     * Thousands of tiny headers would fit in the size limit, and cost far more to parse and to hold than their bytes.
     */
    static final int MAX_HEADERS = 256;

    // Estimates of the heap that a decoded request takes, besides its text.
    private static final int BYTES_PER_REQUEST = 1024;
    private static final int BYTES_PER_HEADER = 128;

    /** No more than this of a request is held at once, since a body is discarded as it comes. */
    private static final int MAX_TEXT = 64 * 1024;

    /** Netty's line buffer grows to the longest line and never shrinks, so after more than this it is replaced. */
    private static final int LARGE_REQUEST = 4096;

    private final ClientConnection connection;
    private long bytes;
    private int headers;
    private boolean inBody;
    private boolean grown;

    RequestDecoder(ClientConnection connection) {
        super(LIMITS);
        this.connection = connection;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) throws Exception {
        super.channelRead(context, message);
        if (bytes > 0 || actualReadableBytes() > 0) {
            connection.setUnfinished(heapBytes() + internalBuffer().capacity() + (grown ? MAX_TEXT : 0), inBody);
            return;
        }
        connection.setUnfinished(0, false);
        if (grown && !context.isRemoved()) {
            context.pipeline().replace(this, NAME, new RequestDecoder(connection));
        }
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) throws Exception {
        int start = in.readerIndex();
        super.decode(context, in, out);
        bytes += in.readerIndex() - start;
        grown |= bytes > LARGE_REQUEST;
        if (out.isEmpty()) {
            return;
        }
        if (out.get(out.size() - 1) instanceof LastHttpContent) {
            connection.onRequestDecoded(heapBytes());
            bytes = 0;
            headers = 0;
            inBody = false;
        } else if (!inBody) {
            connection.onHeadersDecoded();
            inBody = true;
        }
    }

    @Override
    protected AsciiString splitHeaderName(byte[] line, int start, int length) {
        if (++headers > MAX_HEADERS) {
            throw new TooLongHttpHeaderException("more than " + MAX_HEADERS + " headers");
        }
        return super.splitHeaderName(line, start, length);
    }

    private long heapBytes() {
        return BYTES_PER_REQUEST + 2 * Math.min(bytes, MAX_TEXT) + (long) BYTES_PER_HEADER * headers;
    }
}
