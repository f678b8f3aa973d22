package io.linkshard.local.server;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.tools.StorageTool;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;

/** The main class of {@link KafkaServer}'s process: formats the working directory once, then runs the node. */
public final class KafkaNode {
    static final String SETTINGS_FILE = "server.properties";
    static final String READY_FILE = "ready";

    private KafkaNode() {}

    public static void main(String[] args) throws IOException {
        if (!Files.exists(Path.of("data", "meta.properties"))) {
            String[] format = {"format", "--cluster-id=" + Uuid.randomUuid(), "--config=" + SETTINGS_FILE};
            int status = StorageTool.execute(format, System.out);
            if (status != 0) {
                System.exit(status);
            }
        }
        Properties settings = new Properties();
        try (Reader reader = Files.newBufferedReader(Path.of(SETTINGS_FILE))) {
            settings.load(reader);
        }
        KafkaRaftServer server = new KafkaRaftServer(KafkaConfig.fromProps(settings, false), Time.SYSTEM);
        Runtime.getRuntime().addShutdownHook(new Thread(server::shutdown));
        try {
            server.startup();
        } catch (RuntimeException e) {
            e.printStackTrace(System.err);
            Runtime.getRuntime().halt(1); // Threads of the half-started node would keep the JVM alive.
        }
        Files.writeString(Path.of(READY_FILE), "");
        server.awaitShutdown();
    }
}
