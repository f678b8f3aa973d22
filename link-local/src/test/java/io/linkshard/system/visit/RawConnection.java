package io.linkshard.system.visit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.local.service.Service;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One connection to a node, for bytes that an HTTP client would refuse to send, for pipelining and for crowds. */
final class RawConnection implements AutoCloseable {
    private final Socket socket;
    private final InputStream in;

    /** @param headers by their names in lower case */
    record Reply(int status, Map<String, String> headers, String body) {
        String location() {
            return headers.get("location");
        }
    }

    RawConnection(Service node) throws IOException {
        URI address = URI.create(node.url());
        socket = new Socket(address.getHost(), address.getPort());
        socket.setSoTimeout(60_000);
        socket.setTcpNoDelay(true);
        in = new BufferedInputStream(socket.getInputStream());
    }

    /** The text of a GET, each character of which is sent as one byte. */
    static String get(String target, String... headers) {
        return "GET " + target + " HTTP/1.1\r\nHost: localhost\r\n"
                + Stream.of(headers).map(header -> header + "\r\n").collect(Collectors.joining()) + "\r\n";
    }

    static Reply ask(Service node, String request) throws IOException {
        try (RawConnection wire = new RawConnection(node)) {
            wire.send(request);
            return wire.read();
        }
    }

    /** Sends the requests a hundred at a time, without waiting between them. */
    static List<Reply> askAll(Service node, List<String> requests) throws IOException {
        List<Reply> replies = new ArrayList<>();
        try (RawConnection wire = new RawConnection(node)) {
            while (replies.size() < requests.size()) {
                List<String> some = requests.subList(replies.size(), Math.min(requests.size(), replies.size() + 100));
                wire.send(String.join("", some));
                for (int i = 0; i < some.size(); i++) {
                    replies.add(wire.read());
                }
            }
        }
        return replies;
    }

    void timeout(Duration limit) throws IOException {
        socket.setSoTimeout((int) limit.toMillis());
    }

    void send(String bytes) throws IOException {
        socket.getOutputStream().write(bytes.getBytes(ISO_8859_1));
    }

    Reply read() throws IOException {
        int status = Integer.parseInt(line().substring(9, 12));
        Map<String, String> headers = new HashMap<>();
        for (String line = line(); !line.isEmpty(); line = line()) {
            int colon = line.indexOf(':');
            headers.put(
                    line.substring(0, colon).toLowerCase(Locale.ROOT),
                    line.substring(colon + 1).strip());
        }
        byte[] body = in.readNBytes(Integer.parseInt(headers.getOrDefault("content-length", "0")));
        return new Reply(status, headers, new String(body, UTF_8));
    }

    boolean closedByNode() throws IOException {
        return in.read() < 0;
    }

    private String line() throws IOException {
        StringBuilder line = new StringBuilder();
        for (int c = in.read(); c != '\n'; c = in.read()) {
            if (c < 0) {
                throw new EOFException();
            }
            line.append((char) c);
        }
        return line.toString().strip();
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
