package io.linkshard.create.admin;

import io.linkshard.common.cache.CacheWriter;
import io.linkshard.common.cache.ShardState;
import io.linkshard.common.code.LinkKey;
import io.linkshard.common.entry.LinkEntry;
import io.linkshard.create.account.Caller;
import io.linkshard.create.link.LifecycleSettings;
import io.linkshard.create.link.input.LinkRequests;
import io.linkshard.create.link.store.LinkReader;
import io.linkshard.create.link.sync.changelog.ChangeLogStore;
import io.linkshard.create.platform.mysql.Installation;
import io.linkshard.create.platform.mysql.Server;
import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.runtime.InRole;
import io.linkshard.create.platform.runtime.ServiceRole;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@InRole(ServiceRole.API)
class InspectionController {
    private final LinkRequests requests;
    private final LinkReader reader;
    private final ChangeLogStore log;
    private final CacheWriter cache;
    private final Servers servers;
    private final Installation installation;
    private final LifecycleSettings lifecycle;

    /** A store that does not answer is null, since an outage is when this is most wanted. */
    @Schema(name = "Inspection")
    record CodeInspection(
            String code,
            int shard,
            String server,
            long epoch,
            @Nullable InMysql mysql,
            @Nullable InRedis redis,
            @Nullable InFilter filter) {}

    /** @param tier {@code whole}, {@code archived}, {@code forgotten} or {@code absent} */
    record InMysql(String tier, @Nullable LinkEntry entry, long logPosition) {}

    record InRedis(String held, @Nullable LinkEntry entry, long epoch, long logPosition) {}

    record InFilter(boolean mayHold, boolean trusted, long links, long capacity) {}

    InspectionController(
            LinkRequests requests,
            LinkReader reader,
            ChangeLogStore log,
            CacheWriter cache,
            Servers servers,
            Installation installation,
            LifecycleSettings lifecycle) {
        this.requests = requests;
        this.reader = reader;
        this.log = log;
        this.cache = cache;
        this.servers = servers;
        this.installation = installation;
        this.lifecycle = lifecycle;
    }

    @Operation(summary = "Show what MySQL, Redis and the Bloom filter each hold of one code")
    @GetMapping("/api/v1/admin/links/{code}")
    CodeInspection inspect(Caller caller, @PathVariable String code, @RequestParam @Nullable String domain) {
        caller.requireAdmin();
        LinkKey key = requests.key(code, domain);
        InRedis redis = null;
        InFilter filter = null;
        CacheWriter.Inspection cached =
                cache.inspect(key).exceptionally(failure -> null).join();
        if (cached != null) {
            ShardState shard = cached.shard();
            redis = new InRedis(cached.held(), cached.entry(), shard.epoch(), shard.position());
            filter = new InFilter(cached.inFilter(), shard.trusted(), shard.count(), shard.capacity());
        }
        Server server = servers.of(key.shard());
        return new CodeInspection(
                key.code().value(),
                key.shard(),
                server.name(),
                installation.epoch(),
                server.up() ? inMysql(key) : null,
                redis,
                filter);
    }

    private InMysql inMysql(LinkKey key) {
        long position = log.head(key.shard());
        return reader.find(key)
                .map(link -> new InMysql(link.tier().name().toLowerCase(Locale.ROOT), link.entry(lifecycle), position))
                .orElse(new InMysql("absent", null, position));
    }
}
