package io.linkshard.local;

import io.linkshard.local.process.InstalledFiles;
import io.linkshard.local.process.Ports;
import io.linkshard.local.process.StartException;
import io.linkshard.local.service.Service.Listener;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The launcher's own settings, and the other {@code LINK_*} variables, which it hands to the services. */
final class LocalSettings {
    /** Each instance gets its own value of these from the launcher. */
    private static final Set<String> PER_SERVICE = Set.of("LINK_PORT", "LINK_MANAGEMENT_PORT");

    private final Map<String, String> others = new HashMap<>();
    private final Map<String, Integer> servicePorts = new TreeMap<>();
    private final Map<String, Integer> serverPorts = new TreeMap<>();

    final Path dataDirectory;
    final Listener redirect;
    final Listener create;
    final int mysqlPort;
    final int redisPort;
    final int kafkaPort;

    LocalSettings(Map<String, String> environment) {
        environment.forEach((name, value) -> {
            if (name.startsWith("LINK_") && !value.isEmpty()) {
                others.put(name, value);
            }
        });
        for (String name : PER_SERVICE) {
            if (others.containsKey(name)) {
                throw new StartException("%s would apply to both services. Set %s or %s instead."
                        .formatted(
                                name, name.replace("LINK_", "LINK_REDIRECT_"), name.replace("LINK_", "LINK_CREATE_")));
            }
        }
        dataDirectory = Path.of(take(
                        "LINK_DATA_DIR", InstalledFiles.home().resolve("data").toString()))
                .toAbsolutePath()
                .normalize();
        String bind = take("LINK_BIND", Ports.LOOPBACK);
        redirect = new Listener(
                bind,
                port("LINK_REDIRECT_PORT", 8080, servicePorts),
                port("LINK_REDIRECT_MANAGEMENT_PORT", 9080, servicePorts));
        create = new Listener(
                bind,
                port("LINK_CREATE_PORT", 8081, servicePorts),
                port("LINK_CREATE_MANAGEMENT_PORT", 9081, servicePorts));
        mysqlPort = port("LINK_LOCAL_MYSQL_PORT", Ports.free(), serverPorts);
        redisPort = port("LINK_LOCAL_REDIS_PORT", Ports.free(), serverPorts);
        kafkaPort = port("LINK_LOCAL_KAFKA_PORT", Ports.free(), serverPorts);
        others.putIfAbsent("LINK_BASE_URL", publicUrl(redirect));
    }

    static String publicUrl(Listener listener) {
        return listener.host().equals(Ports.LOOPBACK) ? "http://localhost:" + listener.port() : listener.url();
    }

    Map<String, String> forServices() {
        return Map.copyOf(others);
    }

    /** Refuses a port that is taken or given twice, naming the setting that moves it. */
    void checkPorts(boolean withServices) {
        Set<Integer> seen = new HashSet<>();
        if (withServices) {
            if (!Ports.canBind(create.bind(), 0)) {
                throw new StartException("LINK_BIND: " + create.bind() + " is not an address of this machine.");
            }
            servicePorts.forEach((name, port) -> check(name, create.bind(), port, seen));
        }
        serverPorts.forEach((name, port) -> check(name, Ports.LOOPBACK, port, seen));
    }

    private static void check(String name, String address, int port, Set<Integer> seen) {
        if (!seen.add(port)) {
            throw new StartException("Port " + port + " is given twice. Set " + name + " to another port.");
        }
        if (!Ports.canBind(address, port)) {
            String reason = port < 1024 ? "is in use or needs root" : "is in use";
            throw new StartException("Port " + port + " " + reason + ". Free it, or set " + name + " to another port.");
        }
    }

    private int port(String name, int fallback, Map<String, Integer> ports) {
        String value = take(name, Integer.toString(fallback));
        int port = value.matches("[0-9]{1,5}") ? Integer.parseInt(value) : 0;
        if (port < 1 || port > 65_535) {
            throw new StartException(name + " must be a port from 1 to 65535, not \"" + value + "\".");
        }
        ports.put(name, port);
        return port;
    }

    private String take(String name, String fallback) {
        String value = others.remove(name);
        return value == null ? fallback : value;
    }
}
