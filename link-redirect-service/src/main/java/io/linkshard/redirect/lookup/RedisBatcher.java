package io.linkshard.redirect.lookup;

import io.linkshard.common.cache.CacheLookup;
import io.linkshard.common.cache.CacheReader;
import io.linkshard.common.code.LinkKey;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** Sends the look-ups of one turn of the event loop to Redis together. A lone one waits for nothing but the end of that turn. */
final class RedisBatcher {
    /** Redis does nothing else while a script runs. */
    private static final int MAX_LOOKUPS = 32;

    private final CacheReader redis;
    private final Executor loop;
    private List<CacheReader.Request> waiting = new ArrayList<>();

    RedisBatcher(CacheReader redis, Executor loop) {
        this.redis = redis;
        this.loop = loop;
    }

    /** See {@link CacheReader#lookUp}. */
    CompletableFuture<CacheLookup> lookUp(LinkKey key, long token) {
        var request = new CacheReader.Request(key, token, new CompletableFuture<>());
        int count;
        synchronized (this) {
            waiting.add(request);
            count = waiting.size();
        }
        if (count == 1) {
            loop.execute(this::send);
        } else if (count >= MAX_LOOKUPS) {
            send();
        }
        return request.answer();
    }

    private void send() {
        List<CacheReader.Request> batch;
        synchronized (this) {
            batch = waiting;
            waiting = new ArrayList<>();
        }
        if (!batch.isEmpty()) {
            redis.lookUpAll(batch);
        }
    }
}
