package io.linkshard.system.stats;

import static org.awaitility.Awaitility.await;

import io.linkshard.common.code.ShortCode;
import io.linkshard.system.Http;
import io.linkshard.system.Response;
import io.linkshard.system.TestSql;
import io.linkshard.system.TestStack;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Puts clicks on a stack's topic as a redirect node would, but at any time the test likes. */
final class ClickPublisher implements AutoCloseable {
    static final String CHROME =
            "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/126.0.0.0 Safari/537.36";

    private static final AtomicLong SEQUENCE = new AtomicLong();

    private final KafkaProducer<String, String> producer;
    private final String topic;

    ClickPublisher(TestStack stack) {
        await().atMost(Duration.ofSeconds(60)).until(() -> hasTopics(stack));
        producer = stack.kafka().producer();
        topic = stack.topic();
    }

    /** A new click on an existing link by a new visitor, as fields that the caller may change. */
    static Map<String, Object> click(Owner owner, String code, Instant time) {
        long number = SEQUENCE.incrementAndGet();
        Map<String, Object> event = new HashMap<>();
        event.put("v", 1);
        event.put(
                "id",
                HexFormat.of().toHexDigits(time.toEpochMilli(), 12) + "0000"
                        + HexFormat.of().toHexDigits(number));
        event.put("time", time.toEpochMilli());
        event.put("code", code);
        event.put("workspace", owner.workspace());
        event.put("group", owner.group());
        event.put("userAgent", CHROME);
        event.put("visitor", HexFormat.of().toHexDigits(number));
        return event;
    }

    /** The ids that a link's clicks carry. */
    record Owner(long workspace, long group) {
        static Owner of(TestSql database, String code) {
            var row = database.rows("SELECT workspace_id, group_id FROM link_" + shard(code) + " WHERE code = ?", code)
                    .get(0);
            return new Owner((Long) row.get("workspace_id"), (Long) row.get("group_id"));
        }
    }

    /** Until all that is on the topic now shows in statistics. */
    static void awaitCounted(Http api, Duration timeout) {
        Instant now = Instant.now();
        await().atMost(timeout).until(() -> {
            Response report = api.get("/api/v1/stats");
            String until =
                    report.status() == 200 ? report.json().path("countedUntil").stringValue(null) : null;
            return until != null && Instant.parse(until).isAfter(now);
        });
    }

    static int shard(String code) {
        return new ShortCode(code).shard();
    }

    void send(Map<String, Object> event) {
        send(shard((String) event.get("code")), Http.JSON.writeValueAsString(event));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // a record that is lost shows in the counts
    void send(int partition, String value) {
        producer.send(new ProducerRecord<>(topic, partition, null, value));
    }

    void flush() {
        producer.flush();
    }

    @Override
    public void close() {
        producer.close();
    }

    private static boolean hasTopics(TestStack stack) throws Exception {
        try (var admin = stack.kafka().admin()) {
            return admin.listTopics().names().get().contains(stack.topic() + ".dead");
        }
    }
}
