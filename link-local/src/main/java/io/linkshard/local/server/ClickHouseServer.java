package io.linkshard.local.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.local.process.ManagedProcess;
import io.linkshard.local.process.Ports;
import io.linkshard.local.process.Programs;
import io.linkshard.local.process.StackDirectory;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** A private ClickHouse, which {@code bin/lib/clickhouse-local} runs. */
public final class ClickHouseServer extends ManagedProcess {
    private static final String USER = "linkshard";

    /** It is in none of the data, so each launcher makes its own. */
    private final String password = UUID.randomUUID().toString();

    public ClickHouseServer(String name, StackDirectory stack, int port) {
        super(name, stack, port);
    }

    public String url() {
        return "http://" + Ports.LOOPBACK + ":" + port();
    }

    /** The value of the Authorization header that it asks for. */
    public String authorization() {
        return "Basic " + Base64.getEncoder().encodeToString((USER + ":" + password).getBytes(UTF_8));
    }

    public Map<String, String> forCreate() {
        return Map.of(
                "LINK_CLICKHOUSE_URL", url(), "LINK_CLICKHOUSE_USERNAME", USER, "LINK_CLICKHOUSE_PASSWORD", password);
    }

    @Override
    protected List<String> prepare() throws IOException {
        StackDirectory.writePrivately(directory().resolve("password"), password);
        return List.of(Programs.require("clickhouse-local").toString(), Integer.toString(port()));
    }

    @Override
    public boolean isReady() {
        return Ports.accepts(port());
    }
}
