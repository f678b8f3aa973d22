package io.linkshard.redirect.lookup;

import static org.assertj.core.api.Assertions.assertThat;

import io.linkshard.common.Json;
import io.linkshard.common.cache.Lookup;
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

/** The races between visitors, searches and edits, each played out step by step. */
class NodeCacheTest {
    private static final LinkKey KEY = LinkKey.of(0, "abc");

    private final List<CompletableFuture<Finding>> searches = new ArrayList<>();
    private Floors floors;
    private final NodeCache cache = new NodeCache(
            new CacheSettings(DataSize.ofMegabytes(1)),
            (key, floorsOfShard, requestId) -> {
                floors = floorsOfShard;
                searches.add(new CompletableFuture<>());
                return searches.get(searches.size() - 1);
            },
            new SimpleMeterRegistry());

    @Test
    void aCrowdSharesOneSearchAndTheEntryIsKept() {
        var first = visit();
        var second = visit();
        land(0, entry(1));

        assertThat(List.of(first, second, visit()))
                .allSatisfy(found -> assertThat(found).isCompletedWithValue(Finding.of(entry(1))));
        assertThat(searches).hasSize(1);
    }

    @Test
    void noSuchLinkIsToldOnlyToThoseWhoCameBeforeTheSearchBegan() {
        var beforeTheCreate = visit();
        var afterTheCreate = visit();

        land(0, null);
        assertThat(beforeTheCreate).isCompletedWithValue(Finding.NO_LINK);
        assertThat(afterTheCreate).isNotDone();

        land(1, entry(1));
        assertThat(afterTheCreate).isCompletedWithValue(Finding.of(entry(1)));
    }

    @Test
    void neitherAbsenceNorFailureIsRemembered() {
        var unknown = visit();
        land(0, null);
        var failed = visit();
        searches.get(1).completeExceptionally(new IllegalStateException());

        assertThat(unknown).isCompletedWithValue(Finding.NO_LINK);
        assertThat(failed).isCompletedWithValue(Finding.UNKNOWN);
        assertThat(visit()).isNotDone();
    }

    @Test
    void aResultThatAnEditHasOvertakenIsNeitherServedNorKept() {
        var visitor = visit();
        cache.edited(KEY, 2, 50, 0);

        land(0, entry(1));
        assertThat(visitor).isNotDone();
        assertThat(cache.held(KEY)).isNull();

        land(1, entry(2));
        assertThat(visitor).isCompletedWithValue(Finding.of(entry(2)));
    }

    @Test
    void anEditDropsOnlyOlderEntries() {
        assertThat(visit()).isNotDone();
        land(0, entry(3));

        cache.edited(KEY, 2, 50, 0);
        assertThat(cache.held(KEY)).isEqualTo(entry(3));
        cache.edited(KEY, 4, 52, 0);
        assertThat(cache.held(KEY)).isNull();
    }

    @Test
    void losingAShardDropsItsEntriesAndFlights() {
        var visitor = visit();
        cache.forget(1, Map.of(KEY.shard(), 40L));
        land(0, entry(9));
        assertThat(visitor).isNotDone();
        land(1, entry(1));

        cache.forget(1, Map.of((KEY.shard() + 1) % Shards.COUNT, 40L));
        assertThat(cache.held(KEY)).isEqualTo(entry(1));
        cache.forget(1, Map.of(KEY.shard(), 40L));
        assertThat(cache.held(KEY)).isNull();
    }

    @Test
    void redisIsBelievedOnlyWhereItHasCaughtUpWithWhatTheNodeHeard() {
        assertThat(visit()).isNotDone();
        assertThat(floors.believes(KEY, inRedis(7, 0, 1)))
                .as("before any contact with the feed")
                .isFalse();

        cache.forget(7, Map.of(KEY.shard(), 40L));
        assertThat(floors.believes(KEY, inRedis(7, 40, 1))).isTrue();
        assertThat(floors.believes(KEY, inRedis(7, 39, 1)))
                .as("behind the last edit")
                .isFalse();
        assertThat(floors.believes(KEY, inRedis(6, 40, 1)))
                .as("from before a restore")
                .isFalse();
        assertThat(floors.believes(KEY, new Lookup(Lookup.Kind.FILTERED, 6, 40, null)))
                .isFalse();

        cache.edited(KEY, 2, 50, 0);
        cache.followed(KEY.shard(), Floors.LIFE_NANOS - 1);
        assertThat(floors.believes(KEY, inRedis(7, 45, 1)))
                .as("below the floor")
                .isFalse();
        assertThat(floors.believes(KEY, inRedis(7, 45, 2))).isTrue();

        cache.followed(KEY.shard(), Floors.LIFE_NANOS);
        assertThat(floors.believes(KEY, inRedis(7, 45, 1)))
                .as("behind a floor that was folded")
                .isFalse();
        assertThat(floors.believes(KEY, inRedis(7, 50, 2))).isTrue();
    }

    @Test
    void aCheckpointBringsBackWhatTheNodeHadHeard() {
        cache.forget(7, Map.of(KEY.shard(), 40L));
        cache.edited(KEY, 2, 50, 0);
        Checkpoint checkpoint = new Checkpoint(7, 1, 0, cache.checkpoint());
        cache.forget(0, Map.of(KEY.shard(), Floors.UNKNOWN_POSITION));

        cache.restore(checkpoint, 0);

        assertThat(visit()).isNotDone();
        assertThat(floors.believes(KEY, inRedis(7, 45, 2))).isTrue();
        assertThat(floors.believes(KEY, inRedis(7, 45, 1))).isFalse();
        assertThat(floors.believes(KEY, inRedis(7, 39, 2))).isFalse();
    }

    private CompletableFuture<Finding> visit() {
        return cache.find(KEY, "test");
    }

    private void land(int search, LinkEntry entry) {
        searches.get(search).complete(Finding.of(entry));
    }

    private static Lookup inRedis(long epoch, long position, long version) {
        return new Lookup(Lookup.Kind.ENTRY, epoch, position, entry(version));
    }

    private static LinkEntry entry(long version) {
        return Json.MAPPER.readValue("{\"version\":" + version + ",\"url\":\"https://example.com/\"}", LinkEntry.class);
    }
}
