package io.linkshard.redirect.server;

import io.linkshard.redirect.visit.Answer;
import io.linkshard.redirect.visit.VisitHandler;
import io.linkshard.redirect.visit.VisitRequest;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.ChannelPromise;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseEncoder;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.util.ReferenceCountUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import reactor.netty.NettyPipeline;

/**
 * The fast path: answers one connection's keep-alive GETs, nearly all of the traffic, straight from the HTTP decoder.
 * Every other request goes on to Reactor Netty and {@link FallbackRoute}, which give the same answers at a higher cost.
 *
 * <p>Answers must keep the order of their requests. So while Reactor has a request, later ones follow it there; and
 * while an answer is awaited here, later ones wait in {@code queued} and no more is read.
 */
@SuppressWarnings("FutureReturnValueIgnored") // a failed write closes the connection
final class FastPathHandler extends ChannelDuplexHandler {
    private final VisitHandler handler;
    private final RequestTracker tracker;
    private final ClientConnection connection;

    /** Writes through this context skip the response encoder. */
    private final ChannelHandlerContext socket;

    private final Deque<Object> queued = new ArrayDeque<>(0);
    private int withReactor;
    private boolean awaiting;
    private boolean skipEnd;
    private boolean needsFlush;

    /** Set once the connection is to close after an answer. A later request would be counted and never answered. */
    private boolean takesNoMore;

    private boolean discarding;
    private @Nullable ChannelPromise closing;

    private FastPathHandler(
            VisitHandler handler, RequestTracker tracker, ClientConnection connection, ChannelHandlerContext socket) {
        this.handler = handler;
        this.tracker = tracker;
        this.connection = connection;
        this.socket = socket;
    }

    /** Splits Reactor's codec in two, since that would wait for a response object to each request it has decoded. */
    static void install(
            ChannelPipeline pipeline, VisitHandler handler, RequestTracker tracker, ClientConnection connection) {
        HttpResponseEncoder encoder = new HttpResponseEncoder();
        pipeline.addBefore(NettyPipeline.HttpCodec, RequestDecoder.NAME, new RequestDecoder(connection));
        pipeline.replace(NettyPipeline.HttpCodec, NettyPipeline.HttpCodec, encoder);
        pipeline.addAfter(
                NettyPipeline.HttpCodec,
                "fast-path",
                new FastPathHandler(handler, tracker, connection, pipeline.context(encoder)));
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        if (skipEnd || discarding) {
            skipEnd = false;
            ReferenceCountUtil.release(message);
        } else if (awaiting) {
            queued.add(message);
        } else if (!(message instanceof HttpRequest request)) {
            context.fireChannelRead(message);
        } else if (takesNoMore) {
            discarding = true;
            ReferenceCountUtil.release(message);
        } else if (withReactor == 0 && isPlain(request)) {
            skipEnd = true;
            needsFlush = true;
            answer(context, request);
        } else {
            withReactor++;
            takesNoMore =
                    !HttpUtil.isKeepAlive(request) || request.decoderResult().isFailure();
            context.fireChannelRead(message);
        }
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        if (needsFlush) {
            needsFlush = false;
            socket.flush();
            readMore();
        }
        context.fireChannelReadComplete();
        enforceLimits();
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        readMore();
        context.fireChannelWritabilityChanged();
        enforceLimits();
    }

    @Override
    public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
        boolean interim = false;
        if (message instanceof HttpResponse response) {
            interim = response.status().code() < 200;
            takesNoMore |= !interim && !HttpUtil.isKeepAlive(response);
        }
        if (message instanceof LastHttpContent && !interim) {
            withReactor--;
        }
        context.write(message, promise);
        enforceLimits();
    }

    /** A stopping server closes the connections that Reactor sees as idle, which this one may not be. */
    @Override
    public void close(ChannelHandlerContext context, ChannelPromise promise) {
        takesNoMore = true;
        if (awaiting && closing == null) {
            closing = promise;
        } else {
            context.close(promise);
        }
    }

    @Override
    public void handlerRemoved(ChannelHandlerContext context) {
        queued.forEach(ReferenceCountUtil::release);
        queued.clear();
    }

    private static boolean isPlain(HttpRequest request) {
        return request.method().equals(HttpMethod.GET)
                && request.protocolVersion().equals(HttpVersion.HTTP_1_1)
                && request.decoderResult().isSuccess()
                && HttpUtil.isKeepAlive(request)
                && request.headers().get(HttpHeaderNames.CONTENT_LENGTH, "0").equals("0")
                && !request.headers().contains(HttpHeaderNames.TRANSFER_ENCODING);
    }

    private void answer(ChannelHandlerContext context, HttpRequest request) {
        if (!tracker.isRunning()) {
            takesNoMore = true;
            socket.flush().close();
            return;
        }
        long startNanos = System.nanoTime();
        InetAddress peer = ((InetSocketAddress) context.channel().remoteAddress()).getAddress();
        CompletableFuture<Answer> future =
                handler.answer(new VisitRequest(request.method(), request.uri(), request.headers(), peer, ""));
        if (future.isDone()) {
            send(future.getNow(null), startNanos);
            return;
        }
        awaiting = true;
        tracker.pending.incrementAndGet();
        future.thenAcceptAsync(answer -> resume(context, answer, startNanos), context.executor());
    }

    private void resume(ChannelHandlerContext context, Answer answer, long startNanos) {
        awaiting = false;
        send(answer, startNanos);
        if (closing != null) {
            socket.flush().close(closing);
        } else {
            while (!queued.isEmpty() && (skipEnd || !awaiting)) {
                channelRead(context, queued.remove());
            }
            needsFlush = true;
            channelReadComplete(context);
        }
        tracker.pending.decrementAndGet();
    }

    private void send(Answer answer, long startNanos) {
        StringBuilder head = new StringBuilder(256)
                .append("HTTP/1.1 ")
                .append(answer.status())
                .append(' ');
        head.append(HttpResponseStatus.valueOf(answer.status()).reasonPhrase()).append("\r\n");
        head.append("Date: ").append(DateHeader.now()).append("\r\n");
        answer.headers(
                (name, value) -> head.append(name).append(": ").append(value).append("\r\n"));
        byte[] bytes = head.append("\r\n").toString().getBytes(StandardCharsets.ISO_8859_1);
        ByteBuf buffer = socket.alloc().ioBuffer(bytes.length + answer.body().length);
        socket.write(buffer.writeBytes(bytes).writeBytes(answer.body()), socket.voidPromise());
        tracker.record(answer, startNanos);
    }

    private void enforceLimits() {
        // A request is two messages at least: its head and its end.
        connection.enforceLimits(withReactor + (awaiting ? 1 : 0) + queued.size() / 2);
    }

    /** Reactor Netty reads only on demand. Nothing more is read from a client that does not read its answers. */
    private void readMore() {
        if (withReactor == 0 && queued.isEmpty() && socket.channel().isWritable()) {
            socket.read();
        }
    }
}
