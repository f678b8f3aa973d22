package io.linkshard.bench;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;

/**
 * Visitors who come at a fixed rate whatever the server does, which wrk cannot play. An answer is timed from the moment
 * its request was due, so a stall counts against everyone who waited for it.
 *
 * <p>The link of rank n is visited in proportion to 1/n (Zipf's law). Each visit has an address of its own.
 */
final class PacedVisitors {
    private static final int CONNECTIONS = 256;
    private static final long PATIENCE_SECONDS = 60;
    private static final ByteBuffer REDIRECT = US_ASCII.encode("HTTP/1.1 302");
    private static final int END_OF_HEAD = 0x0d0a0d0a;

    private final int port;
    private final List<String> codes;
    private final Random random = new Random(1);

    /** @param failed visits that got any other answer than a redirect, or whose turn had not come a minute after the end */
    record Result(long redirected, long failed, double p50Millis, double p99Millis) {}

    private static final class Line {
        final ByteBuffer answer = ByteBuffer.allocate(1024);
        SocketChannel channel;
        long dueAt;
    }

    PacedVisitors(int port, List<String> codes) {
        this.port = port;
        this.codes = codes;
    }

    Result run(int rate, int seconds) throws IOException {
        int[] micros = new int[Math.multiplyExact(rate, seconds)];
        int sent = 0;
        int redirected = 0;
        Deque<Line> idle = new ArrayDeque<>();
        try (Selector selector = Selector.open()) {
            while (idle.size() < CONNECTIONS) {
                idle.add(connect(selector));
            }
            long began = System.nanoTime();
            int last = micros.length;
            while ((sent < last || idle.size() < CONNECTIONS)
                    && Bench.secondsSince(began) < seconds + 2 * PATIENCE_SECONDS) {
                if (Bench.secondsSince(began) > seconds + PATIENCE_SECONDS) {
                    last = sent; // The answers still to come are read, since the node counts those visits.
                }
                long due = Math.min(last, (long) (Bench.secondsSince(began) * rate));
                for (; sent < due && !idle.isEmpty(); sent++) {
                    Line line = idle.remove();
                    line.dueAt = began + TimeUnit.SECONDS.toNanos(sent) / rate;
                    line.channel.write(request());
                }
                selector.select(1);
                for (SelectionKey key : selector.selectedKeys()) {
                    Line line = (Line) key.attachment();
                    ByteBuffer answer = line.answer;
                    boolean closed = line.channel.read(answer) < 0;
                    if (closed || (answer.position() >= REDIRECT.limit() && !isRedirect(answer))) {
                        line.channel.close();
                        idle.add(connect(selector));
                    } else if (answer.position() > 4 && answer.getInt(answer.position() - 4) == END_OF_HEAD) {
                        micros[redirected++] = (int) ((System.nanoTime() - line.dueAt) / 1000);
                        answer.clear();
                        idle.add(line);
                    }
                }
                selector.selectedKeys().clear();
            }
            for (SelectionKey key : selector.keys()) {
                key.channel().close();
            }
        }
        Arrays.sort(micros, 0, redirected);
        return new Result(
                redirected,
                micros.length - redirected,
                micros[redirected / 2] / 1e3,
                micros[(int) (redirected * 0.99)] / 1e3);
    }

    private static boolean isRedirect(ByteBuffer answer) {
        return answer.slice(0, REDIRECT.limit()).equals(REDIRECT);
    }

    private Line connect(Selector selector) throws IOException {
        Line line = new Line();
        line.channel = SocketChannel.open(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
        line.channel.setOption(StandardSocketOptions.TCP_NODELAY, true).configureBlocking(false);
        line.channel.register(selector, SelectionKey.OP_READ, line);
        return line;
    }

    private ByteBuffer request() {
        String code = codes.get((int) Math.pow(codes.size() + 1.0, random.nextDouble()) - 1);
        String text = "GET /" + code + " HTTP/1.1\r\nHost: localhost\r\nUser-Agent: "
                + AnalyticsTraffic.pick(AnalyticsTraffic.AGENTS, random)
                + "\r\nAccept-Language: en-GB,en;q=0.9\r\nX-Forwarded-For: 10." + random.nextInt(256) + "."
                + random.nextInt(256) + "." + random.nextInt(256) + "\r\n\r\n";
        return ByteBuffer.wrap(text.getBytes(US_ASCII));
    }
}
