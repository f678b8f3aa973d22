package io.linkshard.system.fault;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.lettuce.core.resource.ClientResources;
import io.lettuce.core.resource.DefaultClientResources;
import io.linkshard.common.Json;
import io.linkshard.common.cache.BloomFilter;
import io.linkshard.common.cache.CacheLookup;
import io.linkshard.common.cache.CacheLookup.Kind;
import io.linkshard.common.cache.CacheReader;
import io.linkshard.common.cache.CacheWriter;
import io.linkshard.common.cache.CacheWriter.LogRange;
import io.linkshard.common.cache.CacheWriter.Write;
import io.linkshard.common.cache.ShardState;
import io.linkshard.common.code.LinkKey;
import io.linkshard.common.entry.LinkEntry;
import io.linkshard.common.redis.Redis;
import io.linkshard.common.redis.RedisSettings;
import io.linkshard.local.process.Ports;
import io.linkshard.local.server.RedisServer;
import io.linkshard.system.TestStack;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The cache's rules one by one on a real Redis, in the orders of events that traffic only rarely produces. */
class CacheRulesIT {
    private static final long EPOCH = 7;
    private static final AtomicInteger SHARDS = new AtomicInteger();
    private static RedisServer server;
    private static ClientResources threads;
    private static Redis redis;
    private static CacheReader reader;
    private static CacheWriter writer;

    private final int shard = SHARDS.incrementAndGet();
    private final LinkKey key = LinkKey.of(0, Faults.codeIn(shard));

    @BeforeAll
    static void start() {
        server = new RedisServer("redis", TestStack.emptyDirectory("cache-rules"), Ports.free(), "secret");
        server.start();
        threads = DefaultClientResources.create();
        redis = new Redis(
                new RedisSettings(server.address().url(), false, "", "secret", "", "", "t", Duration.ofSeconds(20)),
                threads);
        reader = new CacheReader(redis);
        writer = new CacheWriter(redis);
    }

    @BeforeEach
    void beginTheShard() {
        await().atMost(Faults.TIMEOUT)
                .until(() -> redis.connected() && writer.timeUntilStable().isZero());
        writer.restart(shard, state(), EPOCH, 0).join();
    }

    @AfterAll
    static void stop() {
        redis.close();
        threads.shutdown().awaitUninterruptibly();
        server.kill();
    }

    @Test
    void aSlowFillDoesNotUndoAWriteThatWasEvicted() {
        assertThat(look(1).kind()).isEqualTo(Kind.LOCKED);
        assertThat(look(2).kind()).isEqualTo(Kind.BUSY);
        write(1, 2);
        delete("0:" + key.code());

        reader.fill(key, 1, entry(1), 0).join();

        assertThat(look(3).kind()).isEqualTo(Kind.LOCKED);
    }

    @Test
    void aSlowNullMarkerDoesNotHideANewLink() {
        look(1);
        write(1, 1);
        reader.fill(key, 1, null, 0).join();

        assertThat(look(2).entry()).isEqualTo(entry(1));
    }

    @Test
    void aLateWriteDoesNotBringAnOldVersionBack() {
        write(1, 1);
        write(2, 2);
        delete("0:" + key.code());

        write(1, 1);

        assertThat(look(1).entry()).isNull();
    }

    @Test
    void aWriteWithNoEntryRemovesTheOldOne() {
        write(1, 1);

        writer.apply(new LogRange(shard, EPOCH, 1, 2, List.of(new Write(2, key, null)), 0), 0)
                .join();

        assertThat(state().position()).isEqualTo(2);
        assertThat(look(1).kind()).isEqualTo(Kind.LOCKED);
    }

    @Test
    void thePositionNeverJumpsAGap() {
        assertThat(write(2, 1).position()).isZero();
        assertThat(renew(2).leaseUntil()).isZero();
    }

    @Test
    void aFilterSaysNoOnlyWhileItsLeaseRuns() {
        writer.install(shard, EPOCH, 0, new BloomFilter(100)).join();
        assertThat(lookAndLeave()).isEqualTo(Kind.LOCKED);

        await().until(() -> renew(0).trusted() && lookAndLeave() == Kind.FILTERED);

        await().until(() -> !state().trusted());
        assertThat(lookAndLeave()).isEqualTo(Kind.LOCKED);
    }

    @Test
    void aNewFilterIsNotTrustedOnAReadingFromBeforeItCame() {
        long before = state().now();
        write(1, 1);

        assertThat(writer.install(shard, EPOCH, 0, new BloomFilter(100)).join().position())
                .isZero();

        assertThat(writer.apply(new LogRange(shard, EPOCH, 0, 0, List.of(), before), 0)
                        .join()
                        .trusted())
                .isFalse();
    }

    @Test
    void redisReadsTheBitsThatTheJvmSet() {
        List<LinkKey> keys = Stream.generate(() -> LinkKey.of(0, Faults.codeIn(shard)))
                .limit(400)
                .toList();
        BloomFilter filter = new BloomFilter(50);
        keys.subList(0, 200).forEach(filter::add);

        writer.install(shard, EPOCH, 0, filter).join();

        assertThat(keys).allMatch(each -> writer.inspect(each).join().inFilter() == filter.mightContain(each));
    }

    @Test
    void entriesThatOutliveTheirShardsHeaderAreVoid() {
        write(1, 1);
        delete("filter");
        assertThat(look(1).kind()).isEqualTo(Kind.UNUSABLE);

        writer.restart(shard, state(), EPOCH, 5).join();

        assertThat(look(1).entry()).isNull();
    }

    @Test
    void noNegativeAnswerIsGivenJustAfterAReconnect() {
        writer.install(shard, EPOCH, 0, new BloomFilter(100)).join();
        try (var other = TestStack.connect(server.address())) {
            other.sync()
                    .clientKill(io.lettuce.core.KillArgs.Builder.typeNormal().skipme());
        }
        await().pollInterval(Duration.ofMillis(10))
                .ignoreExceptions()
                .until(() -> !writer.timeUntilStable().isZero() && renew(0).trusted());

        assertThat(lookAndLeave()).isEqualTo(Kind.LOCKED);
        await().until(() -> renew(0).trusted() && lookAndLeave() == Kind.FILTERED);
    }

    @Test
    void valuesHaveTheReleasedBytes() {
        long generation = write(1, 4).generation();
        byte[] json = "{\"version\":4,\"url\":\"https://example.com\"}".getBytes(UTF_8);

        assertThat(stored("filter"))
                .isEqualTo(ByteBuffer.allocate(64)
                        .putDouble(EPOCH)
                        .putDouble((double) generation)
                        .putDouble(1)
                        .array());
        assertThat(stored(key.toString()))
                .isEqualTo(value(
                        generation,
                        'E',
                        ByteBuffer.allocate(8 + json.length)
                                .putDouble(4)
                                .put(json)
                                .array()));

        delete(key.toString());
        assertThat(look(42).kind()).isEqualTo(Kind.LOCKED);
        assertThat(stored(key.toString())).isEqualTo(value(generation, 'L', "42".getBytes(UTF_8)));
        reader.fill(key, 42, null, 0).join();
        assertThat(stored(key.toString())).isEqualTo(value(generation, 'N', new byte[0]));
    }

    private byte[] stored(String name) {
        return redis.call(commands -> commands.get(redis.key("{" + shard + "}:" + name)))
                .join();
    }

    private static byte[] value(long generation, char kind, byte[] rest) {
        return ByteBuffer.allocate(9 + rest.length)
                .putDouble((double) generation)
                .put((byte) kind)
                .put(rest)
                .array();
    }

    private ShardState state() {
        return writer.state(shard).join();
    }

    private ShardState renew(long head) {
        return writer.apply(new LogRange(shard, EPOCH, head, head, List.of(), state().now()), 0)
                .join();
    }

    private ShardState write(long position, long version) {
        var writes = List.of(new Write(position, key, entry(version)));
        return writer.apply(new LogRange(shard, EPOCH, position - 1, position, writes, 0), 0)
                .join();
    }

    private CacheLookup look(long token) {
        return reader.lookUp(key, token).join();
    }

    private Kind lookAndLeave() {
        Kind kind = look(9).kind();
        reader.release(key, 9).join();
        return kind;
    }

    private void delete(String name) {
        assertThat(redis.call(commands -> commands.del(redis.key("{" + shard + "}:" + name)))
                        .join())
                .isOne();
    }

    private static LinkEntry entry(long version) {
        return Json.read(
                ("{\"url\":\"https://example.com\",\"version\":" + version + "}").getBytes(UTF_8), LinkEntry.class);
    }
}
