package io.linkshard.redirect.lookup;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.common.Json;
import io.linkshard.common.cache.CacheLookup;
import io.linkshard.common.code.LinkKey;
import io.linkshard.common.code.Shards;
import io.linkshard.common.entry.LinkEntry;
import io.linkshard.redirect.checkpoint.Checkpoint;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.springframework.util.unit.DataSize;

/** The races between visitors, loads and edits, each played out step by step. */
class NodeCacheTest {
    private static final LinkKey KEY = LinkKey.of(0, "abc");

    private final List<CompletableFuture<LoadResult>> loads = new ArrayList<>();
    private MinVersions minVersions;
    private final NodeCache cache = new NodeCache(
            new NodeCacheSettings(DataSize.ofMegabytes(1)),
            (key, ofShard, requestId) -> {
                minVersions = ofShard;
                loads.add(new CompletableFuture<>());
                return loads.get(loads.size() - 1);
            },
            new SimpleMeterRegistry());

    @Test
    void aCrowdSharesOneLoadAndTheEntryIsKept() {
        var first = visit();
        var second = visit();
        finishLoad(0, entry(1));

        assertThat(List.of(first, second, visit()))
                .allSatisfy(found -> assertThat(found).isCompletedWithValue(LoadResult.of(entry(1))));
        assertThat(loads).hasSize(1);
    }

    @Test
    void noSuchLinkIsToldOnlyToThoseWhoCameBeforeTheLoadBegan() {
        var beforeTheCreate = visit();
        var afterTheCreate = visit();

        finishLoad(0, null);
        assertThat(beforeTheCreate).isCompletedWithValue(LoadResult.NO_LINK);
        assertThat(afterTheCreate).isNotDone();

        finishLoad(1, entry(1));
        assertThat(afterTheCreate).isCompletedWithValue(LoadResult.of(entry(1)));
    }

    @Test
    void neitherAbsenceNorFailureIsRemembered() {
        var unknown = visit();
        finishLoad(0, null);
        var failed = visit();
        loads.get(1).completeExceptionally(new IllegalStateException());

        assertThat(unknown).isCompletedWithValue(LoadResult.NO_LINK);
        assertThat(failed).isCompletedWithValue(LoadResult.UNKNOWN);
        assertThat(visit()).isNotDone();
    }

    @Test
    void aResultThatAnEditHasOvertakenIsNeitherServedNorKept() {
        var visitor = visit();
        cache.onEdit(KEY, 2, 50, 0);

        finishLoad(0, entry(1));
        assertThat(visitor).isNotDone();
        assertThat(cache.getCached(KEY)).isNull();

        finishLoad(1, entry(2));
        assertThat(visitor).isCompletedWithValue(LoadResult.of(entry(2)));
    }

    @Test
    void anEditDropsOnlyOlderEntries() {
        assertThat(visit()).isNotDone();
        finishLoad(0, entry(3));

        cache.onEdit(KEY, 2, 50, 0);
        assertThat(cache.getCached(KEY)).isEqualTo(entry(3));
        cache.onEdit(KEY, 4, 52, 0);
        assertThat(cache.getCached(KEY)).isNull();
    }

    @Test
    void losingAShardDropsItsEntriesAndLoads() {
        var visitor = visit();
        cache.resetShards(1, Map.of(KEY.shard(), 40L));
        finishLoad(0, entry(9));
        assertThat(visitor).isNotDone();
        finishLoad(1, entry(1));

        cache.resetShards(1, Map.of((KEY.shard() + 1) % Shards.COUNT, 40L));
        assertThat(cache.getCached(KEY)).isEqualTo(entry(1));
        cache.resetShards(1, Map.of(KEY.shard(), 40L));
        assertThat(cache.getCached(KEY)).isNull();
    }

    @Test
    void redisIsUsedOnlyWhereItHasCaughtUpWithWhatTheNodeHeard() {
        assertThat(visit()).isNotDone();
        assertThat(minVersions.isFresh(KEY, inRedis(7, 0, 1)))
                .as("before any contact with the feed")
                .isFalse();

        cache.resetShards(7, Map.of(KEY.shard(), 40L));
        assertThat(minVersions.isFresh(KEY, inRedis(7, 40, 1))).isTrue();
        assertThat(minVersions.isFresh(KEY, inRedis(7, 39, 1)))
                .as("behind the last edit")
                .isFalse();
        assertThat(minVersions.isFresh(KEY, inRedis(6, 40, 1)))
                .as("from before a restore")
                .isFalse();
        assertThat(minVersions.isFresh(KEY, new CacheLookup(CacheLookup.Kind.FILTERED, 6, 40, null)))
                .isFalse();

        cache.onEdit(KEY, 2, 50, 0);
        cache.onFeedAnswered(KEY.shard(), MinVersions.LIFETIME_NANOS - 1);
        assertThat(minVersions.isFresh(KEY, inRedis(7, 45, 1)))
                .as("below the minimum version")
                .isFalse();
        assertThat(minVersions.isFresh(KEY, inRedis(7, 45, 2))).isTrue();

        cache.onFeedAnswered(KEY.shard(), MinVersions.LIFETIME_NANOS);
        assertThat(minVersions.isFresh(KEY, inRedis(7, 45, 1)))
                .as("behind an edit that was merged")
                .isFalse();
        assertThat(minVersions.isFresh(KEY, inRedis(7, 50, 2))).isTrue();
    }

    @Test
    void aCheckpointBringsBackWhatTheNodeHadHeard() {
        cache.resetShards(7, Map.of(KEY.shard(), 40L));
        cache.onEdit(KEY, 2, 50, 0);
        Checkpoint checkpoint = new Checkpoint(7, 1, 0, cache.checkpoint());
        cache.resetShards(0, Map.of(KEY.shard(), MinVersions.UNKNOWN_POSITION));

        cache.restore(checkpoint, 0);

        assertThat(visit()).isNotDone();
        assertThat(minVersions.isFresh(KEY, inRedis(7, 45, 2))).isTrue();
        assertThat(minVersions.isFresh(KEY, inRedis(7, 45, 1))).isFalse();
        assertThat(minVersions.isFresh(KEY, inRedis(7, 39, 2))).isFalse();
    }

    private CompletableFuture<LoadResult> visit() {
        return cache.find(KEY, "test");
    }

    private void finishLoad(int load, LinkEntry entry) {
        loads.get(load).complete(LoadResult.of(entry));
    }

    private static CacheLookup inRedis(long epoch, long position, long version) {
        return new CacheLookup(CacheLookup.Kind.ENTRY, epoch, position, entry(version));
    }

    private static LinkEntry entry(long version) {
        return Json.MAPPER.readValue("{\"version\":" + version + ",\"url\":\"https://example.com/\"}", LinkEntry.class);
    }
}
