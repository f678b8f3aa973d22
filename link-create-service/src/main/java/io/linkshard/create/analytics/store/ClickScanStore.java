package io.linkshard.create.analytics.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.linkshard.create.platform.mysql.Servers;
import io.linkshard.create.platform.mysql.ShardTable;
import java.util.List;
import java.util.function.Consumer;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.springframework.stereotype.Component;

/** Goes through all of a scope's visits in one shard's click log, whichever version stored them. */
@Component
final class ClickScanStore {

    private final Servers servers;
    private final ClickLogStore log;
    private final ReleasedClicks released;

    interface VisitHandler {
        /** @param link the link's {@link Subjects subject} */
        void accept(long time, String link, Visit visit);
    }

    ClickScanStore(Servers servers, ClickLogStore log, ReleasedClicks released) {
        this.servers = servers;
        this.log = log;
        this.released = released;
    }

    /** The quick way, with one statement. The handler runs while rows arrive, so it must not wait for anything. */
    void stream(int shard, ClickScope scope, ClickFilter filter, VisitHandler handler) {
        boolean withReleased = mayHaveReleased(shard, scope, filter);
        if (withReleased && scope.asksFiling()) {
            walk(
                    shard,
                    scope,
                    filter,
                    clicks -> clicks.forEach(
                            click -> handler.accept(click.time(), Subjects.link(click.key()), click.visit())));
            return;
        }
        ClickSelection rows = new ClickSelection(shard, scope, filter, withReleased);
        RowCallbackHandler each = row -> {
            Visit visit = Visit.unpack(row.getBytes(4));
            if (!withReleased || filter.values().accepts(visit)) {
                String link = Subjects.link(row.getInt(2), new String(row.getBytes(3), UTF_8));
                handler.accept(ClickIds.time(row.getBytes(1)), link, visit);
            }
        };
        servers.of(shard).jdbc().query("SELECT id, domain_id, code, packed" + rows.sql(), rows::bind, each);
    }

    /** Page by page, with no connection held while the handler runs. */
    void walk(int shard, ClickScope scope, ClickFilter filter, Consumer<List<ParsedClick>> handler) {
        ClickSelection rows = new ClickSelection(shard, scope, filter, mayHaveReleased(shard, scope, filter));
        log.forEachPage(shard, rows, filter, page -> {
            List<ParsedClick> clicks = !scope.asksFiling()
                    ? page
                    : released.complete(page).stream()
                            .filter(scope::acceptsFiling)
                            .toList();
            if (!clicks.isEmpty()) {
                handler.accept(clicks);
            }
        });
    }

    /** One that an older instance stores after this question is merely too late for the answer. */
    private boolean mayHaveReleased(int shard, ClickScope scope, ClickFilter filter) {
        return scope.link() != null
                || !servers.of(shard)
                        .jdbc()
                        .queryForList("SELECT 1 FROM " + ShardTable.CLICK.of(shard) + " WHERE workspace_id = "
                                + ClickRows.RELEASED + " AND " + ClickSelection.range(filter) + " LIMIT 1")
                        .isEmpty();
    }
}
