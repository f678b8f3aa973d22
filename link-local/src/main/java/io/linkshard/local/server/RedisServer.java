package io.linkshard.local.server;

import io.linkshard.local.process.ManagedProcess;
import io.linkshard.local.process.Ports;
import io.linkshard.local.process.Programs;
import io.linkshard.local.process.StackDirectory;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A private Redis or Valkey. It saves nothing by itself, since all it holds can be rebuilt from MySQL, but it loads a
 * {@code dump.rdb} that it finds in its directory.
 */
public final class RedisServer extends ManagedProcess {
    private final String password;
    private final boolean sentinel;
    private final List<String> settings = new ArrayList<>();
    private boolean written;

    public RedisServer(String name, StackDirectory stack, int port, String password) {
        this(name, stack, port, password, false);
        settings("save \"\"", "maxmemory 512mb", "maxmemory-policy volatile-lru", "masterauth " + password);
    }

    private RedisServer(String name, StackDirectory stack, int port, String password, boolean sentinel) {
        super(name, stack, port);
        this.password = password;
        this.sentinel = sentinel;
        settings("bind " + Ports.LOOPBACK, "port " + port);
        if (!password.isEmpty()) {
            settings("requirepass " + password);
        }
    }

    /** A Sentinel, which asks no password if given an empty one. Add its {@code sentinel monitor} as a setting. */
    public static RedisServer sentinel(String name, StackDirectory stack, int port, String password) {
        return new RedisServer(name, stack, port, password, true);
    }

    public RedisAddress address() {
        return new RedisAddress(Ports.LOOPBACK, port(), password);
    }

    /** Adds lines to the configuration file, which hold from the next start and win. */
    public RedisServer settings(String... lines) {
        settings.addAll(List.of(lines));
        written = false;
        return this;
    }

    @Override
    protected List<String> prepare() throws IOException {
        Path file = directory().resolve("redis.conf");
        if (!written) { // A failover rewrites the file, and a restart must keep that.
            StackDirectory.writePrivately(file, String.join("\n", settings) + "\n");
            written = true;
        }
        String program = Programs.require("redis-server", "valkey-server").toString();
        return sentinel ? List.of(program, file.toString(), "--sentinel") : List.of(program, file.toString());
    }

    @Override
    public boolean isReady() {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port())) {
            socket.setSoTimeout(2_000);
            socket.getOutputStream().write(("AUTH \"" + password + "\"\r\nPING\r\n").getBytes(StandardCharsets.UTF_8));
            var replies = new BufferedReader(new InputStreamReader(socket.getInputStream(), StandardCharsets.UTF_8));
            return replies.readLine() != null && "+PONG".equals(replies.readLine());
        } catch (IOException e) {
            return false;
        }
    }
}
