package io.linkshard.common.cache;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.lettuce.core.resource.ClientResources;
import io.linkshard.common.code.LinkKey;
import io.linkshard.common.redis.Redis;
import io.linkshard.common.redis.RedisSettings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The keys and filter bits that released services share in Redis. {@code CacheRulesIT} has the values' bytes. */
class ReleasedLayoutTest {
    private static final LinkKey ASCII = LinkKey.of(0, "abc123");
    private static final LinkKey CHINESE = LinkKey.of(3, "抽奖");

    @Test
    void keyNames() throws IOException {
        ClientResources resources = ClientResources.create();
        try (var silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                var redis = new Redis(
                        new RedisSettings(
                                "redis://localhost:" + silent.getLocalPort(),
                                false,
                                "",
                                "",
                                "",
                                "",
                                "ls",
                                Duration.ofMillis(100)),
                        resources)) {
            assertThat(Stream.of(
                                    CacheLayout.shardKey(redis, 7),
                                    CacheLayout.linkKey(redis, ASCII),
                                    CacheLayout.linkKey(redis, CHINESE),
                                    CacheLayout.directoryKey(redis))
                            .map(key -> new String(key, UTF_8)))
                    .containsExactly("ls:{7}:filter", "ls:{37}:0:abc123", "ls:{15}:3:抽奖", "ls:directory");
        } finally {
            resources.shutdown().awaitUninterruptibly();
        }
    }

    @Test
    void filterBits() {
        BloomFilter filter = new BloomFilter(10);
        filter.add(ASCII);
        filter.add(CHINESE);

        assertThat(List.of(BloomFilter.Probe.of(ASCII), BloomFilter.Probe.of(CHINESE)))
                .containsExactly(
                        new BloomFilter.Probe(26330273092764L, 1824728184797L),
                        new BloomFilter.Probe(105203084474700L, 1305885301723L));
        assertThat(HexFormat.of().formatHex(filter.bytes())).isEqualTo("2800004000c011050102400400080a009020");
    }

    @Test
    void theNumbersThatEveryProcessMustAgreeOn() {
        assertThat(CacheLayout.HEADER_BYTES).isEqualTo(64);
        assertThat(CacheLayout.LEASE).hasSeconds(2);
        assertThat(Stream.of(CacheLookup.Kind.values()).map(Enum::name))
                .containsExactly(
                        "ENTRY", "FILTERED", "NULL_MARKER", "LOCKED", "LOCKED_PAST_FILTER", "BUSY", "UNUSABLE");
    }
}
