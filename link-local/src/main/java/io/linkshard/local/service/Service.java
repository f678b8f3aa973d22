package io.linkshard.local.service;

import io.linkshard.local.process.InstalledFiles;
import io.linkshard.local.process.ManagedProcess;
import io.linkshard.local.process.Ports;
import io.linkshard.local.process.Programs;
import io.linkshard.local.process.StackDirectory;
import io.linkshard.local.process.Tuning;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One instance of the create service or the redirect service, run from its jar. */
public final class Service extends ManagedProcess {
    /** Which service, and the heap it gets. */
    public enum Kind {
        CREATE("link-create-service", 1024),
        REDIRECT("link-redirect-service", 384);

        private final String module;
        private final int heapMegabytes;

        Kind(String module, int heapMegabytes) {
            this.module = module;
            this.heapMegabytes = heapMegabytes;
        }

        public String module() {
            return module;
        }

        public int heapMegabytes() {
            return heapMegabytes;
        }

        /** The command line that runs the service. */
        public List<String> command(Tuning tuning, List<String> jvmOptions) {
            return command(
                    tuning,
                    jvmOptions,
                    List.of("-jar", InstalledFiles.jar(module).toString()));
        }

        private List<String> command(Tuning tuning, List<String> jvmOptions, List<String> program) {
            List<String> command = Programs.java(tuning, heapMegabytes);
            if (this == CREATE) {
                // Otherwise the heap shrinks until the collector marks it without pause, for a fifth of the service's
                // time.
                command.addAll(List.of(
                        "-XX:MaxHeapFreeRatio=100", "-XX:InitiatingHeapOccupancyPercent=75", "-XX:-G1UseAdaptiveIHOP"));
            }
            command.addAll(jvmOptions);
            command.addAll(program);
            return command;
        }
    }

    /** Where a service listens. */
    public record Listener(String bind, int port, int managementPort) {
        public static Listener onFreePorts() {
            return new Listener(Ports.LOOPBACK, Ports.free(), Ports.free());
        }

        /** The address at which this machine reaches the service, as it stands in a URL. */
        public String host() {
            if (bind.equals("0.0.0.0") || bind.equals("::")) {
                return Ports.LOOPBACK;
            }
            return bind.contains(":") ? "[" + bind + "]" : bind;
        }

        public String url() {
            return "http://" + host() + ":" + port;
        }

        public String managementUrl() {
            return "http://" + host() + ":" + managementPort;
        }
    }

    private final Kind kind;
    private final Listener listener;
    private final Tuning tuning;
    private final Map<String, String> settings = new HashMap<>();
    private final List<String> jvmOptions = new ArrayList<>();
    private List<String> program = List.of();

    public Service(Kind kind, String name, StackDirectory stack, Listener listener, Tuning tuning) {
        super(name, stack, listener.port());
        this.kind = kind;
        this.listener = listener;
        this.tuning = tuning;
        set("LINK_BIND", listener.bind());
        set("LINK_PORT", Integer.toString(listener.port()));
        set("LINK_MANAGEMENT_PORT", Integer.toString(listener.managementPort()));
        if (kind == Kind.REDIRECT) {
            set("LINK_SPOOL_DIR", directory().resolve("spool").toString());
        }
    }

    /** Sets an environment variable, from the next start on. */
    public Service set(String variable, String value) {
        settings.put(variable, value);
        return this;
    }

    public Service set(Map<String, String> variables) {
        settings.putAll(variables);
        return this;
    }

    public Service unset(String variable) {
        settings.remove(variable);
        return this;
    }

    /** Adds JVM options, which hold from the next start and win. */
    public Service jvmOptions(String... options) {
        jvmOptions.addAll(List.of(options));
        return this;
    }

    public Kind kind() {
        return kind;
    }

    /** What Java runs from the next start on, in place of {@code -jar} and the installation's jar. */
    public Service program(List<String> arguments) {
        program = List.copyOf(arguments);
        return this;
    }

    /** Empty for the installation's jar. */
    public List<String> program() {
        return program;
    }

    /** The command line of the next start. */
    public List<String> command() {
        return program.isEmpty() ? kind.command(tuning, jvmOptions) : kind.command(tuning, jvmOptions, program);
    }

    public String url() {
        return listener.url();
    }

    public String managementUrl() {
        return listener.managementUrl();
    }

    @Override
    public Map<String, String> environment() {
        return Map.copyOf(settings);
    }

    @Override
    protected List<String> prepare() {
        return command();
    }

    @Override
    public boolean isReady() {
        return answers("readiness");
    }

    /** Waits until the service has started, which it does even when it cannot turn ready. */
    public void awaitLive() {
        await(() -> answers("liveness"), "live");
    }

    private boolean answers(String probe) {
        try {
            URI address = URI.create(managementUrl() + "/actuator/health/" + probe);
            HttpURLConnection connection = (HttpURLConnection) address.toURL().openConnection(Proxy.NO_PROXY);
            connection.setConnectTimeout(2_000);
            connection.setReadTimeout(5_000);
            try {
                return connection.getResponseCode() == 200;
            } finally {
                connection.disconnect();
            }
        } catch (IOException e) {
            return false;
        }
    }
}
