package io.linkshard.redirect.server;

import io.linkshard.redirect.visit.Answer;
import io.linkshard.redirect.visit.Request;
import io.linkshard.redirect.visit.Visits;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.DefaultHttpHeadersFactory;
import io.netty.handler.codec.http.EmptyHttpHeaders;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpHeadersFactory;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.util.ReferenceCountUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;

/**
 * Answers the common case, a plain GET of a link that this node holds, straight from the HTTP decoder. Everything else
 * goes on to Reactor Netty and {@link VisitRoute}, as does any request behind one that is still being answered there, so
 * that a connection's answers keep their order.
 */
@SuppressWarnings("FutureReturnValueIgnored") // a failed write closes the connection
final class Shortcut extends ChannelDuplexHandler {
    private static final HttpHeadersFactory HEADERS =
            DefaultHttpHeadersFactory.headersFactory().withValidation(false);

    private final Visits visits;
    private final VisitMeters meters;
    private int handedOn;
    private boolean skipEnd;
    private boolean written;

    Shortcut(Visits visits, VisitMeters meters) {
        this.visits = visits;
        this.meters = meters;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        if (message instanceof HttpRequest request) {
            skipEnd = handedOn == 0 && isPlain(request) && answer(context, request);
            if (skipEnd) {
                return;
            }
            handedOn++;
        } else if (skipEnd) {
            ReferenceCountUtil.release(message);
            return;
        }
        context.fireChannelRead(message);
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        if (written) {
            written = false;
            context.flush();
            readOn(context);
        }
        context.fireChannelReadComplete();
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        readOn(context);
        context.fireChannelWritabilityChanged();
    }

    @Override
    public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
        if (message instanceof LastHttpContent
                && !(message instanceof HttpResponse response && response.status().code() < 200)) {
            handedOn--;
        }
        context.write(message, promise);
    }

    /** Reactor Netty reads only on demand. A client that does not take its answers gets no more read. */
    private void readOn(ChannelHandlerContext context) {
        if (handedOn == 0 && context.channel().isWritable()) {
            context.read();
        }
    }

    private static boolean isPlain(HttpRequest request) {
        return request.method().equals(HttpMethod.GET)
                && request.protocolVersion().equals(HttpVersion.HTTP_1_1)
                && request.decoderResult().isSuccess()
                && HttpUtil.isKeepAlive(request)
                && !request.headers().contains(HttpHeaderNames.CONTENT_LENGTH)
                && !request.headers().contains(HttpHeaderNames.TRANSFER_ENCODING);
    }

    private boolean answer(ChannelHandlerContext context, HttpRequest request) {
        long began = System.nanoTime();
        InetAddress peer = ((InetSocketAddress) context.channel().remoteAddress()).getAddress();
        Answer answer = visits.answerAtOnce(new Request(request.method(), request.uri(), request.headers(), peer, ""));
        if (answer == null) {
            return false;
        }
        HttpHeaders headers = HEADERS.newHeaders();
        answer.headers(headers::add);
        context.write(
                new DefaultFullHttpResponse(
                        HttpVersion.HTTP_1_1,
                        HttpResponseStatus.valueOf(answer.status()),
                        Unpooled.wrappedBuffer(answer.body()),
                        headers,
                        EmptyHttpHeaders.INSTANCE),
                context.voidPromise());
        written = true;
        meters.record(answer, began);
        return true;
    }
}
