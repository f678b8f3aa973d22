package io.linkshard.bench;

import io.linkshard.common.Json;
import io.linkshard.common.click.ClickEvent;
import io.linkshard.common.code.LinkKey;
import io.linkshard.system.TestStack;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Seeded clicks of one workspace, group and tag: 2,000 user agents, 300 referrers, 40 countries, nearly all visitors new. */
final class AnalyticsTraffic {
    private static final HexFormat HEX = HexFormat.of();
    private static final List<String> LANGUAGES = List.of("en-us", "zh-cn", "de-de", "pt-br", "hi-in", "es-419");
    private static final List<String> COUNTRIES =
            List.of(Locale.getISOCountries()).subList(0, 40);
    static final List<String> AGENTS = IntStream.range(0, 2000)
            .mapToObj(i -> i % 2 == 0
                    ? "Mozilla/5.0 (Linux; Android 14; SM-S" + i + "B) AppleWebKit/537.36 (KHTML, like Gecko)"
                            + " Chrome/131.0.0.0 Mobile Safari/537.36"
                    : "Mozilla/5.0 (iPhone; CPU iPhone OS 18_1 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko)"
                            + " Version/18.1 Mobile/15E" + i + " Safari/604.1")
            .toList();

    private final long workspace;
    private final long group;

    AnalyticsTraffic(long workspace, long group) {
        this.workspace = workspace;
        this.group = group;
    }

    /** Evenly over a span of time. The same arguments give the same clicks. */
    Stream<ClickEvent> clicks(int seed, int count, Instant start, Duration span, Function<Random, String> codes) {
        Random random = new Random(seed);
        return IntStream.range(0, count).mapToObj(i -> {
            long time = start.toEpochMilli() + span.toMillis() * i / count;
            return new ClickEvent(
                    ClickEvent.VERSION,
                    HEX.toHexDigits(time, 12) + HEX.toHexDigits(seed, 12) + HEX.toHexDigits(i),
                    time,
                    LinkKey.DEFAULT_DOMAIN,
                    codes.apply(random),
                    workspace,
                    group,
                    List.of("sms"),
                    false,
                    null,
                    random.nextBoolean() ? null : "https://site" + random.nextInt(300) + ".example/articles/" + i,
                    pick(AGENTS, random),
                    pick(LANGUAGES, random),
                    pick(COUNTRIES, random),
                    "10." + random.nextInt(256) + "." + random.nextInt(256) + ".0",
                    HEX.toHexDigits(random.nextLong()),
                    false);
        });
    }

    @SuppressWarnings("FutureReturnValueIgnored") // a record that is lost shows in the counts
    static void publish(TestStack stack, Stream<ClickEvent> clicks) {
        Map<String, Object> settings = Map.of(
                "bootstrap.servers",
                stack.kafka().bootstrapServers(),
                "compression.type",
                "lz4",
                "batch.size",
                65_536,
                "linger.ms",
                100);
        try (var producer = new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer())) {
            clicks.forEach(click -> producer.send(
                    new ProducerRecord<>(stack.topic(), click.key().shard(), null, Json.write(click))));
        }
    }

    static String pick(List<String> values, Random random) {
        return values.get(random.nextInt(values.size()));
    }
}
