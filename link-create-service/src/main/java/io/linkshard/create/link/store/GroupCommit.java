package io.linkshard.create.link.store;

import io.linkshard.common.code.LinkKey;
import io.linkshard.create.link.Link;
import io.linkshard.create.link.sync.changelog.Change;
import io.linkshard.create.platform.mysql.SharedTransactions;
import io.linkshard.create.platform.runtime.PeriodicTask;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Lets single creates share transactions. One that is repeated finds its own link by its request id. */
public final class GroupCommit {
    private final SharedTransactions<Link, List<Change>> transactions;

    /** @param store stores links with distinct keys in one transaction, and returns a change for each that was free */
    public GroupCommit(Function<List<Link>, List<Change>> store) {
        transactions = new SharedTransactions<>(PeriodicTask.daemons("group-commit"), lot -> {
            Map<LinkKey, Link> firsts = new HashMap<>();
            lot.forEach(link -> firsts.putIfAbsent(link.key(), link));
            Map<LinkKey, Change> changes = new HashMap<>();
            store.apply(List.copyOf(firsts.values())).forEach(change -> changes.put(change.key(), change));
            // Only the first link with a key gets its change.
            return lot.stream()
                    .map(link -> Stream.ofNullable(changes.remove(link.key())).toList())
                    .toList();
        });
    }

    /** The link's change, or none if its key is taken. */
    public List<Change> insert(Link link) {
        return transactions.write(link);
    }
}
