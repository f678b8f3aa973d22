package io.linkshard.local.server;

import io.linkshard.local.process.InstalledFiles;
import io.linkshard.local.process.ManagedProcess;
import io.linkshard.local.process.Ports;
import io.linkshard.local.process.Programs;
import io.linkshard.local.process.StackDirectory;
import io.linkshard.local.process.Tuning;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;

/** A private Kafka: one node that is both broker and controller, run from Kafka's Maven artifacts. */
public final class KafkaServer extends ManagedProcess {
    private final int controllerPort = Ports.free();
    private final Tuning tuning;
    private final List<String> extraSettings = new ArrayList<>();

    public KafkaServer(String name, StackDirectory stack, int port, Tuning tuning) {
        super(name, stack, port);
        this.tuning = tuning;
    }

    public String bootstrapServers() {
        return Ports.LOOPBACK + ":" + port();
    }

    /** Adds a listener that is named after its protocol, such as {@code SASL_SSL}. */
    public KafkaServer alsoListen(String protocol, int port) {
        return settings(
                "listeners=%s,%s://%s:%d".formatted(listeners(), protocol, Ports.LOOPBACK, port),
                "listener.security.protocol.map=PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT," + protocol + ":" + protocol);
    }

    /** Adds {@code name=value} lines to the broker's properties, which hold from the next start and win. */
    public KafkaServer settings(String... lines) {
        extraSettings.addAll(List.of(lines));
        return this;
    }

    @Override
    protected List<String> prepare() throws IOException {
        Files.deleteIfExists(directory().resolve(KafkaNode.READY_FILE));
        StackDirectory.writePrivately(
                directory().resolve(KafkaNode.SETTINGS_FILE), defaults() + String.join("\n", extraSettings));
        List<String> command = Programs.java(tuning, 384);
        command.addAll(List.of("-cp", InstalledFiles.jar("link-local").toString(), KafkaNode.class.getName()));
        return command;
    }

    @Override
    public boolean isReady() {
        return Files.exists(directory().resolve(KafkaNode.READY_FILE)) && Ports.accepts(port());
    }

    private String listeners() {
        return "PLAINTEXT://" + bootstrapServers() + ",CONTROLLER://" + Ports.LOOPBACK + ":" + controllerPort;
    }

    private String defaults() {
        return """
                process.roles=broker,controller
                node.id=1
                listeners=%s
                controller.listener.names=CONTROLLER
                controller.quorum.voters=1@%s:%d
                log.dirs=data
                auto.create.topics.enable=false

                offsets.topic.replication.factor=1
                offsets.topic.num.partitions=1
                transaction.state.log.replication.factor=1
                transaction.state.log.min.isr=1
                share.coordinator.state.topic.replication.factor=1
                share.coordinator.state.topic.min.isr=1
                group.initial.rebalance.delay.ms=0

                # A killed broker must wait out its old session before it can register again.
                broker.heartbeat.interval.ms=1000
                broker.session.timeout.ms=6000

                # Many small partitions in a small heap.
                log.segment.bytes=67108864
                log.index.size.max.bytes=524288
                log.cleaner.dedupe.buffer.size=8388608
                num.network.threads=2
                num.io.threads=4
                """.formatted(listeners(), Ports.LOOPBACK, controllerPort);
    }
}
