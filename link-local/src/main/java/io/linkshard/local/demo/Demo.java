package io.linkshard.local.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.common.Json;
import io.linkshard.common.click.ClickEvent;
import java.io.IOException;
import java.net.URLEncoder;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import tools.jackson.databind.JsonNode;

/**
 * Fills the workspace of a user {@value #USER} with links through the API, and with their clicks through Kafka. A click's
 * id follows from its link and day, so filling again adds only the time that has passed since.
 */
public final class Demo {
    public static final String USER = "linkshard-demo";

    private final DemoApiClient admin;
    private final String kafka;
    private final String topic;

    /** @param password the demo user's, new each time */
    public record Filled(String password, int links, int visits) {}

    public Demo(String createUrl, String adminKey, String kafka, String topic) {
        admin = new DemoApiClient(createUrl, adminKey);
        this.kafka = kafka;
        this.topic = topic;
    }

    /** @throws IOException with a message for the user, if the API or Kafka refuses */
    public Filled fill(Instant now) throws IOException {
        byte[] secret = new byte[9];
        new SecureRandom().nextBytes(secret);
        String password = HexFormat.of().formatHex(secret);
        Map<String, String> credentials = Map.of("username", USER, "password", password);
        JsonNode key;
        if (admin.find("/admin/users/" + USER) == null) {
            key = admin.send("POST", "/admin/users", credentials);
            DemoApiClient owner = admin.as(key.path("apiKey").asString());
            owner.send("PATCH", "/workspace", Map.of("name", "Sample data"));
            owner.send(
                    "POST",
                    "/members",
                    Map.of("username", admin.get("/me").path("username").asString(), "role", "owner"));
        } else {
            admin.send("PATCH", "/admin/users/" + USER, Map.of("password", password));
            key = admin.send("POST", "/sign-in", credentials);
        }
        DemoApiClient api = admin.as(key.path("apiKey").asString());

        List<DemoLink> samples = DemoLink.all();
        List<ClickEvent> visits = new ArrayList<>();
        int links = 0;
        for (DemoLink sample : samples) {
            JsonNode link = api.find("/links/" + sample.code());
            // A sample that has been deleted stays so: its code is never given out again.
            link = link != null ? link : api.createUnlessTaken("/links", sample.link());
            if (link != null) {
                links++;
                String group =
                        URLEncoder.encode(link.path("group").asString(), UTF_8).replace("+", "%20");
                visits.addAll(new DemoVisitors(
                                sample,
                                key.path("workspaceId").asLong(),
                                api.get("/groups/" + group).path("id").asLong())
                        .monthUntil(now));
            }
        }
        publish(visits);
        return new Filled(password, links, visits.size());
    }

    private void publish(List<ClickEvent> visits) throws IOException {
        Map<String, Object> settings = Map.of("bootstrap.servers", kafka, "buffer.memory", 4 << 20, "linger.ms", 20);
        try (var producer = new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer())) {
            List<Future<RecordMetadata>> sent = new ArrayList<>();
            producer.partitionsFor(topic);
            for (ClickEvent visit : visits) {
                sent.add(producer.send(new ProducerRecord<>(topic, visit.key().shard(), null, Json.write(visit))));
            }
            for (Future<RecordMetadata> record : sent) {
                record.get();
            }
        } catch (ExecutionException | KafkaException e) {
            throw new IOException("Kafka did not take the clicks: " + e.getMessage(), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("Interrupted", e);
        }
    }
}
