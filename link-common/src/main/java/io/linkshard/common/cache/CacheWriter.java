package io.linkshard.common.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lettuce.core.SetArgs;
import io.linkshard.common.Json;
import io.linkshard.common.code.LinkKey;
import io.linkshard.common.entry.Directory;
import io.linkshard.common.entry.LinkEntry;
import io.linkshard.common.redis.LuaScript;
import io.linkshard.common.redis.Redis;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The create service's side of the shared cache. Each call is atomic, and safe to repeat or to run late. */
public final class CacheWriter {
    private static final LuaScript APPLY = CacheLayout.script("apply");
    private static final LuaScript RESTART = CacheLayout.script("restart");
    private static final LuaScript SWITCH = CacheLayout.script("switch");
    private static final LuaScript INSPECT = CacheLayout.script("inspect");
    private static final int UPLOAD_CHUNK = 256 * 1024;

    private final Redis redis;

    public CacheWriter(Redis redis) {
        this.redis = redis;
    }

    /**
     * @param entry the link as it stood at {@code position} in its shard's log, or later. If it is null, because the
     *     link cannot be read, Redis forgets the link's entry and keeps the link in the filter.
     */
    public record Write(
            long position, LinkKey key, @Nullable LinkEntry entry) {}

    /**
     * A range of one shard's log.
     *
     * @param writes every change after {@code from}, up to and with {@code to}
     * @param completeAt by Redis's clock, a time before {@code to} was read as the log's end; or 0 to renew no lease
     */
    public record LogRange(int shard, long epoch, long from, long to, List<Write> writes, long completeAt) {}

    /** @param held what the code's key holds: {@code entry}, {@code null marker}, {@code lock} or {@code nothing} */
    public record Inspection(
            ShardState shard,
            boolean inFilter,
            String held,
            @Nullable LinkEntry entry) {}

    /**
     * Stores the writes that Redis has not passed yet, and moves its position if the range starts at or before it.
     * Nothing is stored if the returned state is of another epoch.
     */
    public CompletableFuture<ShardState> apply(LogRange range, long now) {
        List<byte[]> keys = new ArrayList<>(List.of(CacheLayout.shardKey(redis, range.shard())));
        List<byte[]> args =
                args(range.epoch(), range.from(), range.to(), range.completeAt(), CacheLayout.LEASE.toMillis());
        for (Write write : range.writes()) {
            BloomFilter.Probe probe = BloomFilter.Probe.of(write.key());
            LinkEntry entry = write.entry();
            keys.add(CacheLayout.linkKey(redis, write.key()));
            args.addAll(args(
                    write.position(),
                    probe.start(),
                    probe.step(),
                    entry == null ? 0 : entry.version(),
                    entry == null ? 0 : CacheLayout.ttlMillis(entry, now)));
            args.add(entry == null ? new byte[0] : StoredEntry.write(entry));
        }
        return run(APPLY, keys, args);
    }

    /**
     * Begins a new generation at {@code position}, with no filter and no entries, unless someone else has since
     * {@code seen} was read.
     */
    public CompletableFuture<ShardState> restart(int shard, ShardState seen, long epoch, long position) {
        return run(RESTART, List.of(CacheLayout.shardKey(redis, shard)), args(seen.generation(), epoch, position));
    }

    /**
     * Uploads a filter that holds every link up to {@code position} and puts it in the old one's place. The shard's
     * position goes back that far and its lease ends, so the filter is trusted only once the relay has replayed the
     * log over it. The returned state shows whether the switch was made.
     */
    public CompletableFuture<ShardState> install(int shard, long epoch, long position, BloomFilter filter) {
        byte[] upload = CacheLayout.uploadKey(redis, shard);
        byte[] bytes = filter.bytes();
        CompletableFuture<?> sent = redis.call(commands ->
                commands.set(upload, new byte[CacheLayout.HEADER_BYTES], SetArgs.Builder.ex(Duration.ofMinutes(30))));
        for (int offset = 0; offset < bytes.length; offset += UPLOAD_CHUNK) {
            int from = offset;
            sent = sent.thenCompose(previous -> redis.call(commands -> commands.append(
                    upload, Arrays.copyOfRange(bytes, from, Math.min(bytes.length, from + UPLOAD_CHUNK)))));
        }
        return sent.thenCompose(previous -> run(
                SWITCH,
                List.of(CacheLayout.shardKey(redis, shard), upload),
                args(epoch, position, bytes.length * 8L, filter.count())));
    }

    public CompletableFuture<ShardState> state(int shard) {
        return apply(new LogRange(shard, 0, 0, 0, List.of(), 0), 0);
    }

    public CompletableFuture<Inspection> inspect(LinkKey key) {
        BloomFilter.Probe probe = BloomFilter.Probe.of(key);
        byte[][] keys = {CacheLayout.shardKey(redis, key.shard()), CacheLayout.linkKey(redis, key)};
        return redis.run(INSPECT, keys, LuaScript.arg(probe.start()), LuaScript.arg(probe.step()))
                .thenApply(reply -> {
                    byte[] json = (byte[]) reply.get(10);
                    return new Inspection(
                            ShardState.of(reply),
                            (Long) reply.get(8) == 1,
                            new String((byte[]) reply.get(9), UTF_8),
                            json.length == 0 ? null : StoredEntry.read(json));
                });
    }

    public CompletableFuture<?> publish(Directory directory) {
        return redis.call(commands -> commands.set(CacheLayout.directoryKey(redis), Json.write(directory)));
    }

    /** How much longer a write may have gone to another server than the one some node still reads. */
    public Duration timeUntilStable() {
        return Duration.ofNanos(Math.max(0, CacheLayout.LEASE.toNanos() - redis.stableNanos()));
    }

    private CompletableFuture<ShardState> run(LuaScript script, List<byte[]> keys, List<byte[]> args) {
        return redis.run(script, keys.toArray(byte[][]::new), args.toArray(byte[][]::new))
                .thenApply(ShardState::of);
    }

    private static List<byte[]> args(long... numbers) {
        return LongStream.of(numbers).mapToObj(LuaScript::arg).collect(Collectors.toCollection(ArrayList::new));
    }
}
