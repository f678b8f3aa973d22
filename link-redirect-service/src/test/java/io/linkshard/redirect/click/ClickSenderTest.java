package io.linkshard.redirect.click;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.linkshard.common.Json;
import io.linkshard.common.click.ClickTopic;
import io.linkshard.common.code.LinkKey;
import io.linkshard.common.entry.Directory;
import io.linkshard.common.entry.LinkEntry;
import io.linkshard.redirect.lookup.DirectoryIndex;
import io.linkshard.redirect.visitor.TestVisitors;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.kafka.autoconfigure.KafkaProperties;
import org.springframework.util.unit.DataSize;

class ClickSenderTest {
    @Test
    void aClickThatCannotBeEncodedCostsNoOther(@TempDir Path dir) throws IOException {
        MeterRegistry meters = new SimpleMeterRegistry();
        ClickMetrics metrics = new ClickMetrics(meters);
        var settings = new SpoolSettings(dir.toString(), DataSize.ofMegabytes(1), Duration.ZERO);
        try (var silentBroker = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                var spool = new Spool(settings, metrics, meters)) {
            KafkaProperties properties = new KafkaProperties();
            properties.setBootstrapServers(List.of("localhost:" + silentBroker.getLocalPort()));
            var kafka = new ClickProducer(new ClickTopic("clicks", (short) 1, Duration.ofDays(1)), properties, meters);
            var sender = new ClickSender(kafka, spool, metrics, settings, meters);
            LinkEntry entry = Json.MAPPER.readValue("{}", LinkEntry.class);

            sender.start();
            try {
                sender.accept(click(entry));
                sender.accept(click(null));
                sender.accept(click(entry));
                await().until(() -> spool.clicks() == 2);
                sender.accept(click(entry));
            } finally {
                sender.stop();
            }

            assertThat(spool.clicks()).isEqualTo(3);
            assertThat(meters.get("link.clicks.dropped")
                            .tag("reason", "error")
                            .counter()
                            .count())
                    .isOne();
            assertThat(meters.get("link.clicks.waiting")
                            .tag("place", "memory")
                            .gauge()
                            .value())
                    .isZero();
        }
    }

    private static Click click(LinkEntry entry) {
        DirectoryIndex index = new DirectoryIndex(new Directory(1, List.of(), Set.of(), Set.of(), "00"));
        return new Click(
                1,
                index,
                LinkKey.of(0, "abc"),
                entry,
                TestVisitors.proxied(new DefaultHttpHeaders()),
                false,
                null,
                null,
                false,
                null);
    }
}
