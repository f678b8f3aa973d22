package io.linkshard.create.transfer.imports;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/** Picks the import whose batch is next. Workspaces take turns, as do the imports of each, so a huge one delays no other. */
final class FairScheduler {
    private final Map<Long, Long> lastOfWorkspace = new HashMap<>();
    private final Map<Long, Long> lastOfImport = new HashMap<>();
    private final Set<Long> busy = new HashSet<>();
    private long turn;

    /** Empty if all that wait are being worked on. */
    synchronized OptionalLong take(List<ImportStore.Waiting> waiting) {
        Optional<ImportStore.Waiting> next = waiting.stream()
                .filter(job -> !busy.contains(job.id()))
                .min(Comparator.comparing(
                                (ImportStore.Waiting job) -> lastOfWorkspace.getOrDefault(job.workspaceId(), 0L))
                        .thenComparing(job -> lastOfImport.getOrDefault(job.id(), 0L)));
        if (next.isEmpty()) {
            return OptionalLong.empty();
        }
        long id = next.get().id();
        turn++;
        lastOfWorkspace.put(next.get().workspaceId(), turn);
        lastOfImport.put(id, turn);
        busy.add(id);
        return OptionalLong.of(id);
    }

    synchronized void release(long id) {
        busy.remove(id);
    }

    synchronized int busy() {
        return busy.size();
    }
}
