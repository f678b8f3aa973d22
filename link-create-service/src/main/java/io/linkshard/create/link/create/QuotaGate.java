package io.linkshard.create.link.create;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.account.limit.LinkQuotas;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.store.LinkInserter;
import io.linkshard.create.link.sync.changelog.Change;
import io.linkshard.create.platform.mysql.Server;
import io.linkshard.create.platform.problem.ApiException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** Inserts as many links as their workspaces' quotas have room for. */
@Component
final class QuotaGate {
    private final LinkInserter inserter;
    private final LinkQuotas quotas;

    /**
     * @param heldBack the links that were not tried, each with the error to give unless it turns out to exist already.
     *     There is no error while those ahead of it may have left room, and the link then waits for the next round.
     */
    record Result(List<Change> changes, Map<LinkKey, Optional<ApiException>> heldBack) {}

    QuotaGate(LinkInserter inserter, LinkQuotas quotas) {
        this.inserter = inserter;
        this.quotas = quotas;
    }

    /** As {@link LinkInserter#insert}. The links that come first get the room. */
    Result insert(Server server, List<Link> links) {
        Result result = new Result(new ArrayList<>(), new HashMap<>());
        links.stream().collect(Collectors.groupingBy(Link::workspaceId)).forEach((workspaceId, own) -> {
            LinkQuotas.Reservation room = quotas.reserve(workspaceId, own.size());
            Optional<ApiException> error =
                    room.links() == 0 ? Optional.of(quotas.exceeded(workspaceId)) : Optional.empty();
            own.subList(room.links(), own.size())
                    .forEach(link -> result.heldBack().put(link.key(), error));
            List<Change> made = List.of();
            try {
                if (room.links() > 0) {
                    List<Link> fitting = own.subList(0, room.links());
                    // A count must know how many were made, even after a failure.
                    made = room.month() == null
                            ? inserter.insertInParallel(server, fitting)
                            : inserter.insert(server, fitting);
                }
            } finally {
                quotas.releaseUnused(room, made.size());
            }
            result.changes().addAll(made);
        });
        return result;
    }
}
