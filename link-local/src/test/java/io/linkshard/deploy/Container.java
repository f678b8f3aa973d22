package io.linkshard.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.local.process.ManagedProcess;
import io.linkshard.local.process.Ports;
import io.linkshard.local.process.StackDirectory;
import io.linkshard.system.Http;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** An image's entry point as a plain process, with a deployment's environment and its ports moved to free ones. */
final class Container extends ManagedProcess {
    private static final List<String> PEERS =
            List.of("LINK_MYSQL_URL", "LINK_REDIS_URL", "LINK_KAFKA_BOOTSTRAP_SERVERS", "LINK_CREATE_URL");

    private final Image image;
    private final Map<String, String> environment = new HashMap<>();
    private final Map<Integer, Integer> ports = new HashMap<>();

    /** The mounts are the paths that the deployment gives volumes; the JVM options stand in for the machine. */
    Container(
            String name,
            StackDirectory stack,
            Image image,
            Map<String, String> given,
            List<String> mounts,
            String jvmOptions) {
        super(name, stack, Ports.free());
        this.image = image;
        environment.putAll(image.environment());
        environment.putAll(given);
        move("LINK_PORT", port());
        move("LINK_MANAGEMENT_PORT", Ports.free());
        environment.put("LINK_BIND", Ports.LOOPBACK);
        assertThat(mounts).as("the root is read-only").contains("/tmp");
        if (environment.containsKey("LINK_SPOOL_DIR")) {
            assertThat(mounts)
                    .contains(environment.put(
                            "LINK_SPOOL_DIR", directory().resolve("spool").toString()));
        }
        // AOTMode=on turns a cache that cannot be used from a warning into a failure.
        boolean cached = image.entrypoint().stream().anyMatch(option -> option.startsWith("-XX:AOTCache="));
        environment.put("JAVA_TOOL_OPTIONS", jvmOptions + (cached ? " -XX:AOTMode=on" : ""));
    }

    /** Where a port of the container really listens. */
    String address(int containerPort) {
        assertThat(ports).containsKey(containerPort);
        return Ports.LOOPBACK + ":" + ports.get(containerPort);
    }

    Http http(int containerPort) {
        return new Http("http://" + address(containerPort));
    }

    /** Replaces text in the environment's values: the deployment's addresses by those on this machine. */
    void swap(Map<String, String> replacements) {
        environment.replaceAll((name, value) -> swapped(value, replacements));
    }

    static String swapped(String text, Map<String, String> replacements) {
        String result = text;
        for (var replacement : replacements.entrySet()) {
            result = result.replace(replacement.getKey(), replacement.getValue());
        }
        return result;
    }

    @Override
    protected Map<String, String> environment() {
        return environment;
    }

    @Override
    protected List<String> prepare() throws IOException {
        PEERS.stream()
                .filter(environment::containsKey)
                .forEach(peer -> assertThat(environment.get(peer))
                        .as("%s names something that the deployment has", peer)
                        .matches("(.*//)?127\\.0\\.0\\.1:\\d+(/.*)?"));
        try (Stream<Path> files = Files.list(image.files())) {
            for (Path file : files.toList()) {
                Files.createSymbolicLink(directory().resolve(file.getFileName()), file);
            }
        }
        return image.entrypoint();
    }

    /** By the image's own health check. */
    @Override
    public boolean isReady() {
        if (!Ports.accepts(Integer.parseInt(environment.get("LINK_MANAGEMENT_PORT")))) {
            return false;
        }
        try {
            ProcessBuilder check =
                    new ProcessBuilder(Sources.path("deploy/healthcheck").toString());
            check.environment().putAll(environment);
            return check.start().onExit().join().exitValue() == 0;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void move(String variable, int port) {
        ports.put(Integer.valueOf(environment.put(variable, Integer.toString(port))), port);
    }
}
